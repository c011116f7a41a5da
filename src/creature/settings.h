/* The settings of the creature tasks. */
#pragma once

#include "base/settings.h"
#include "bestiary/creature_task.h"
#include "physics/world.h"

#define LONGEST_DURATION 3600.0 /* s */

typedef struct {
    int min_parts, max_parts;
    double strength;
    EffectorKind effector;
    SettingList sensors; /* of int, counted from FIRST_SENSOR_KIND */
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
