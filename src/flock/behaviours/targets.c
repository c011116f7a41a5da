/* Behaviours that steer by a point: a fixed one, or one that drifts ahead of the agent. */
#include "flock/behaviour.h"

static Vec3 offset_to_target(const Steering *steering) {
    return offset_to(steering, scene_vector(steering->flock->scene, steering->settings->target));
}

static Vec3 seek(const Steering *steering) {
    return go_along(steering, offset_to_target(steering));
}

const Setting seek_rows[] = {
    WEIGHT_ROW("10"), POINT_ROW(BehaviourSettings, target, "the point to head for"), {0}};
const BehaviourType seek_behaviour = {.priority = 150, .steer = seek};

static Vec3 flee(const Steering *steering) {
    Vec3 offset = offset_to_target(steering);
    if (vec3_length(offset) >= OWN_VALUE(steering, distance)) return NO_FORCE;
    return go_along(steering, vec3_scale(offset, -1));
}

const Setting flee_rows[] = {
    WEIGHT_ROW("10"),
    POINT_ROW(BehaviourSettings, target, "the point to get away from"),
    LENGTH_ROW(distance, "20", "beyond this, the point is ignored"),
    {0},
};
const BehaviourType flee_behaviour = {.priority = 40, .steer = flee};

static Vec3 arrive(const Steering *steering) {
    return match_velocity(steering, arrival_velocity(steering->agent, offset_to_target(steering),
                                                     OWN_VALUE(steering, distance)));
}

const Setting arrive_rows[] = {
    WEIGHT_ROW("20"),
    POINT_ROW(BehaviourSettings, target, "the point to stop at"),
    LENGTH_ROW(distance, "10", "where it starts to slow down"),
    {0},
};
const BehaviourType arrive_behaviour = {.priority = 140, .steer = arrive};

/* The target does a random walk on a circle ahead. Its stride grows with the square root of the
 * time between decisions, so that it drifts equally fast at any think rate. */
static Vec3 wander(const Steering *steering) {
    const Agent *agent = steering->agent;
    Flock *flock = steering->flock;
    float *const *memory = agent->group->memory[steering->behaviour->index];
    Vec3 drift = random_direction(&flock->random, flock->scene->settings->dimensions);
    double stride = OWN_VALUE(steering, drift) * sqrt(think_interval(steering));
    Vec3 on_circle = vec3_unit(vec3_add_scaled(columns_get(memory, agent->slot), drift, stride));
    columns_set(memory, agent->slot, on_circle);
    Vec3 ahead = vec3_scale(agent->heading, OWN_VALUE(steering, distance));
    return push_along(steering, vec3_add_scaled(ahead, on_circle, OWN_VALUE(steering, radius)));
}

const Setting wander_rows[] = {
    WEIGHT_ROW("5"),
    LENGTH_ROW(distance, "2", "how far ahead the circle or sphere is"),
    LENGTH_ROW(radius, "1", "of the circle or sphere"),
    DISTRIBUTION_ROW(BehaviourSettings, drift, "2", "rad/s^0.5", 0, 100,
                     "how fast the target drifts on it"),
    {0},
};
const BehaviourType wander_behaviour = {.priority = 170, .steer = wander, .remembers = true};
