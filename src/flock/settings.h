/* The settings of a flock experiment, as its tables bind them. */
#pragma once

#include "bestiary/plugin.h"
#include "flock/behaviours/list.h"
#include "recording/recording.h"
#include "tuning/settings.h"

enum { FLOCK_MAX_AGENTS = 2000000, FLOCK_MAX_GROUPS = 32 };

#define FLOCK_FAR 1e6 /* the limit of lengths and speeds; room enough for a scene in pixels */

/* Run files hold them in this order: only append. */
typedef enum {
    FLOCK_POLARISATION,
    FLOCK_MILLING,
    FLOCK_NEAREST_NEIGHBOUR,
    FLOCK_SPEED,
    FLOCK_SPREAD,
    FLOCK_COLLISIONS,
    FLOCK_SUBFLOCKS,
    FLOCK_OBSTACLE_HITS,
    FLOCK_PATH_DISTANCE,
    FLOCK_LEADER_DISTANCE,
    FLOCK_ARRIVALS,
    FLOCK_ARRIVAL_TIME,
    FLOCK_CATCHES,
    FLOCK_MEASURE_COUNT
} FlockMeasure;

/* Each behaviour's index in the list. */
#define BEHAVIOUR_INDEX(name, help) BEHAVIOUR_##name,
enum { FLOCK_BEHAVIOURS(BEHAVIOUR_INDEX) BEHAVIOUR_COUNT };

extern const char *const behaviour_names[];

enum { BEHAVIOUR_EXTRAS = 4, BEHAVIOUR_NUMBERS = 7 + BEHAVIOUR_EXTRAS };

/* One struct serves all behaviours; each has rows for the fields that it reads. */
typedef struct {
    union {
        struct {
            Distribution weight, distance, angle, look_ahead, clearance, radius, drift;
            Distribution extra[BEHAVIOUR_EXTRAS]; /* for numbers that go by other names */
        };
        Distribution numbers[BEHAVIOUR_NUMBERS];
    };
    SettingVector target;
    const char *group, *path;
    SettingList others; /* of const char * */
    bool catches;       /* an agent of `group` that it touches leaves the scene */
} BehaviourSettings;

typedef struct {
    SettingVector centre;
    double radius;
    bool leave;
} DestinationSettings;

typedef enum { COMBINE_WEIGHT, COMBINE_PRIORITY } Combination;

typedef struct {
    int count;
    SettingVector start, centre, heading;
    Distribution radius, min_speed, max_speed, max_force, start_speed;
    double think_rate;
    Combination combine;
    SettingList priority;    /* of int: indices of behaviours */
    SettingList flocks_with; /* of const char * */
    bool occlusion, measured;
    const DestinationSettings *destination;
    const BehaviourSettings *behaviours[BEHAVIOUR_COUNT]; /* NULL where not used */
} GroupSettings;

typedef struct {
    SettingVector sphere, box, size;
    double radius;
    SettingList wall; /* of SettingVector */
} ObstacleSettings;

typedef struct {
    SettingList points; /* of SettingVector */
    double radius;
    bool closed;
} PathSettings;

typedef struct {
    SettingVector origin;
    double spacing;
    int columns, layers;
    SettingList vectors; /* of SettingVector */
} FlowSettings;

typedef struct {
    int dimensions;
    double duration, warmup, step_rate, measure_rate, link_distance;
    SettingVector box;
    SettingList obstacles; /* of ObstacleSettings */
    SettingList paths;     /* of PathSettings, by name */
    const FlowSettings *flow;
} SceneSettings;

/* One entry under `goal`. The further fields are those of `goal.recording`. */
typedef struct {
    GoalSettings goal;
    RecordingOptions recording;
    int heading_frames;
} FlockGoalSettings;

typedef struct {
    double plugin[BESTIARY_MAX_SETTINGS]; /* first, where a plugin's rows bind */
    SceneSettings scene;
    SettingList groups; /* of GroupSettings, by name */
    TuningSettings tuning;
} FlockSettings;

extern const Setting flock_settings[];

/* For settings.c: the rows of one group. */
extern const Setting flock_group_rows[];
