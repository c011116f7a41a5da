#include "creature/conditions.h"

enum { CONFIRM_LIGHTS_FACTOR = 2 };

/* The substeps of a confirmation's rounds, for each of the plain trial's. They are drawn, because a
 * lineage adapts to any fixed one. Swimming converges quickly as the step shrinks, and needs only
 * the first. A gait on land can be chaotic, or stable only at coarse steps, and has to work
 * in all. */
enum { ROUND_COUNT = 3, CHOICES = 4 };
static const int refinements[ROUND_COUNT][CHOICES] = {{2, 2, 2, 3}, {4, 4, 5, 6}, {8, 9, 10, 13}};

static bool has_random_lights(const CreatureModel *model) {
    return creature_has_light(model) && model->settings.follow.lights.count == 0;
}

int conditions_per_round(const CreatureModel *model, Effort effort) {
    const FollowSettings *follow = &model->settings.follow;
    bool confirms = effort == EFFORT_CONFIRM;
    if (has_random_lights(model)) return follow->trials * (confirms ? CONFIRM_LIGHTS_FACTOR : 1);
    return creature_has_light(model) ? follow->lights.count : 1;
}

int conditions_next_round(const CreatureModel *model, Effort effort, int round) {
    bool varies = model->definition->medium == BESTIARY_LAND || has_random_lights(model);
    /* A follower's round already averages many lights, so it skips the middle of the three. */
    int next = round + (creature_has_light(model) ? 2 : 1);
    return effort == EFFORT_CONFIRM && varies && next < ROUND_COUNT ? next : 0;
}

/* Four normal numbers point evenly in all directions, so as a quaternion they favour no turn. */
static Quat random_turn(Random *random) {
    double q[4], square = 0;
    for (int i = 0; i < 4; i++) {
        q[i] = random_normal(random);
        square += q[i] * q[i];
    }
    double scale = 1 / sqrt(square);
    return (Quat){q[0] * scale, q[1] * scale, q[2] * scale, q[3] * scale};
}

/* Lights come in opposite pairs, so that any even number of them in a row is a fair sample. In
 * water the pairs lie on a Fibonacci spiral over half a sphere. */
Vec3 spread_light(BestiaryMedium medium, Random random, int index, int count, double distance) {
    int pair = index / 2, pairs = (count + 1) / 2;
    if (medium == BESTIARY_LAND) {
        int place = pair + index % 2 * pairs;
        double angle = 2 * M_PI * (random_uniform(&random) + (double)place / count);
        return vec3(distance * cos(angle), distance * sin(angle), 0);
    }
    if (index % 2) distance = -distance;
    double z = (pair + 0.5) / pairs, ring = sqrt(1 - z * z), angle = pair * M_PI * (3 - sqrt(5));
    Vec3 direction = vec3(ring * cos(angle), ring * sin(angle), z);
    return vec3_scale(quat_rotate(random_turn(&random), direction), distance);
}

Conditions conditions_for(const CreatureModel *model, const Job *job, int round, int index) {
    Effort effort = job->effort;
    const FollowSettings *follow = &model->settings.follow;
    bool confirms = effort == EFFORT_CONFIRM;
    uint64_t seed = job->trial_seed;
    Random random = random_stream(seed, "conditions", effort + round, (uint64_t)index);
    Conditions conditions = {.world = model->settings.world, .seed = random_seed(&random)};
    if (confirms) {
        int fineness = model->definition->medium == BESTIARY_LAND ? round : 0;
        conditions.world.substeps *= refinements[fineness][random_below(&random, CHOICES)];
        if (conditions.world.solver == SOLVER_AUTO) conditions.world.solver = SOLVER_EXACT;
    }

    if (has_random_lights(model))
        conditions.light = spread_light(model->definition->medium,
                                        random_stream(seed, "lights", effort + round, 0), index,
                                        conditions_per_round(model, effort), follow->distance);
    else if (creature_has_light(model))
        conditions.light = vec3_of(((const SettingVector *)follow->lights.items)[index].values);
    else if (confirms)
        conditions.world.heading += random_between(&random, 0, 360);
    return conditions;
}
