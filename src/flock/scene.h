/* A flock's settings made ready to run: checked together, with names looked up and shapes built. */
#pragma once

#include "base/track.h"
#include "flock/geometry.h"
#include "flock/settings.h"

#define FLOCK_MAX_AGENT_STEPS 1e11 /* in one trial: some hours of one core */

/* One behaviour that a group uses. */
typedef struct {
    BehaviourName name;
    const BehaviourSettings *settings;
    int group;        /* the one that it is aimed at */
    const Path *path; /* the one that it follows */
} Behaviour;

typedef enum { REGARD_NONE, REGARD_SEPARATE, REGARD_FLOCK } Regard;

typedef struct {
    const GroupSettings *settings;
    Vec3 start_low, start_high;
    int think_period;                      /* steps */
    Behaviour behaviours[BEHAVIOUR_COUNT]; /* in order of priority */
    int behaviour_count;
    Regard regards[FLOCK_MAX_GROUPS]; /* what the three flocking rules make of each group */
} GroupPlan;

typedef struct {
    const SceneSettings *settings;
    double tick; /* s */
    int64_t step_count, warmup_steps;
    bool bounded;
    Vec3 half_box; /* z is 0 in two dimensions */
    Obstacles obstacles;
    Path *paths;
    FlowField flow;
    GroupPlan *groups;
    const char *const *group_names;
    int group_count, agent_count;
} Scene;

/* The scene points into `settings` and the arena. `document` gives the lines for messages. */
bool scene_build(const FlockSettings *settings, const Document *document, Arena *arena,
                 Scene *scene, Error *error);

/* What a viewer draws. */
Stage scene_stage(const Scene *scene, Arena *arena);

/* A vector as written, without its z in two dimensions. */
static inline Vec3 scene_vector(const Scene *scene, SettingVector vector) {
    bool has_z = scene->settings->dimensions == 3 && vector.count == 3;
    return vec3(vector.values[0], vector.values[1], has_z ? vector.values[2] : 0);
}

/* NULL if the group does not use it. */
const Behaviour *plan_behaviour(const GroupPlan *plan, BehaviourName name);

/* A random point in the group's start box where a body is clear of the obstacles. If many tries
 * find none, it is false, and the point is the last one tried. */
bool scene_find_start(const Scene *scene, const GroupPlan *plan, double radius, Random *random,
                      Vec3 *point);

/* For scene_build: the plan of group number `index`, once the rest of the scene is there. */
bool scene_plan_group(Scene *scene, int index, const Document *document, Arena *arena,
                      Error *error);
