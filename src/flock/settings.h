/* The settings of a flock experiment, as its tables bind them. */
#pragma once

#include "bestiary/plugin.h"
#include "recording/recording.h"
#include "tuning/settings.h"

enum { FLOCK_MAX_AGENTS = 2000000, FLOCK_MAX_GROUPS = 32 };

#define FLOCK_FAR 1e6 /* the limit of lengths and speeds; room enough for a scene in pixels */

/* In their default order of priority. */
typedef enum {
    BEHAVIOUR_OBSTACLE_AVOIDANCE,
    BEHAVIOUR_CONTAINMENT,
    BEHAVIOUR_EVADE,
    BEHAVIOUR_FLEE,
    BEHAVIOUR_UNALIGNED_AVOIDANCE,
    BEHAVIOUR_QUEUING,
    BEHAVIOUR_SEPARATION,
    BEHAVIOUR_ALIGNMENT,
    BEHAVIOUR_COHESION,
    BEHAVIOUR_WALL_FOLLOWING,
    BEHAVIOUR_PATH_FOLLOWING,
    BEHAVIOUR_LEADER_FOLLOWING,
    BEHAVIOUR_PURSUE,
    BEHAVIOUR_ARRIVE,
    BEHAVIOUR_SEEK,
    BEHAVIOUR_FLOW_FIELD,
    BEHAVIOUR_WANDER,
    BEHAVIOUR_COUNT
} BehaviourName;

extern const char *const behaviour_names[];

/* The three flocking rules, which the vector kernels work out. */
static inline bool behaviour_is_rule(BehaviourName name) {
    return name >= BEHAVIOUR_SEPARATION && name <= BEHAVIOUR_COHESION;
}

/* One struct serves all behaviours; each has rows for the fields that it reads. */
typedef struct {
    Distribution weight, distance, angle, look_ahead, clearance, radius, drift;
    SettingVector target;
    const char *group, *path;
    SettingList others; /* of const char * */
    bool catches;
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
    SettingList priority;    /* of BehaviourName */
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
