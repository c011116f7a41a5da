/* The settings of the creature tasks. */
#pragma once

#include "base/settings.h"
#include "bestiary/creature_task.h"

#define TICK (1.0 / 60) /* s between the brain's commands */

#define SERVO_GAIN 15.0         /* 1/s */
#define SERVO_TOP_SPEED 8.0     /* rad/s */
#define GROUND_STIFFNESS 1500.0 /* N/m for each kg */
#define GROUND_DAMPING 40.0     /* N s/m for each kg */

typedef enum { SOLVER_AUTO, SOLVER_EXACT, SOLVER_ITERATIVE } Solver;
typedef enum { EFFECTOR_MOTOR, EFFECTOR_TORQUE } EffectorKind;

typedef struct {
    double duration;
    int substeps;
    Solver solver;
    int iterations;
    double heading;
    double gravity, friction;
    double drag, viscosity;
} WorldSettings;

typedef struct {
    int min_parts, max_parts;
    double strength;
    EffectorKind effector;
} BodySettings;

typedef struct {
    SettingList lights; /* of SettingVector */
    bool blind;
    double distance;
    int trials;
} FollowSettings;

typedef struct {
    WorldSettings world;
    BodySettings creature;
    FollowSettings follow;
} CreatureSettings;

/* Top-level rows: `world` and `creature`, and `follow` for a task with a light. */
extern const Setting creature_settings[], follow_settings[];
