#include "creature/conditions.h"

enum { CONFIRM_LIGHTS_FACTOR = 2 };

/* The substeps of a confirmation's rounds, for each of the plain trial's. They are drawn, because a
 * lineage adapts to any fixed one. A gait on land can be chaotic, or stable only at coarse steps,
 * and has to work in all three. */
enum { COARSE, MIDDLING, FINE, ROUND_COUNT };
enum { CHOICES = 4 };
static const int refinements[ROUND_COUNT][CHOICES] = {{2, 2, 2, 3}, {4, 4, 5, 6}, {8, 9, 10, 13}};

/* The judge's substeps, for each of the plain trial's. Fine steps have been tried already; these
 * are enough to keep ODE's joints closed. Steady swimming strains them least. */
enum { JUDGE_SUBSTEPS = 6, JUDGE_SUBSTEPS_SWIMMING = 3 };

static bool swims_blindly(const CreatureModel *model) {
    return model->definition->medium == BESTIARY_WATER && !creature_has_light(model);
}

/* In water one round is enough, unless there are lights. With everything in ODE, fine steps cost
 * too much there, and all of its rounds are coarse. */
static int fineness_of(const CreatureModel *model, int round) {
    if (model->definition->medium == BESTIARY_LAND) return round;
    if (model->settings.world.engine == ENGINE_ODE) return COARSE;
    return swims_blindly(model) ? FINE : round;
}

const Engine *conditions_engine(const CreatureModel *model, Effort effort) {
    bool in_ode = model->settings.world.engine == ENGINE_ODE || effort == EFFORT_JUDGE;
    return in_ode ? &ode_engine : &joint_space_engine;
}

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
    bool fast = model->settings.world.engine != ENGINE_ODE;
    bool varies = fast ? !swims_blindly(model)
                       : model->definition->medium == BESTIARY_LAND || has_random_lights(model);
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
    /* The judge has the plain trials' lights and heading, and differs only in how it computes. */
    Effort effort = job->effort == EFFORT_JUDGE ? EFFORT_PLAIN : job->effort;
    const FollowSettings *follow = &model->settings.follow;
    bool confirms = effort == EFFORT_CONFIRM;
    uint64_t seed = job->trial_seed;
    Random random = random_stream(seed, "conditions", effort + round, (uint64_t)index);
    Conditions conditions = {.world = model->settings.world, .seed = random_seed(&random)};
    conditions.engine = conditions_engine(model, job->effort);
    if (confirms)
        conditions.world.substeps *=
            refinements[fineness_of(model, round)][random_below(&random, CHOICES)];
    if (job->effort == EFFORT_JUDGE)
        conditions.world.substeps *=
            swims_blindly(model) ? JUDGE_SUBSTEPS_SWIMMING : JUDGE_SUBSTEPS;
    if (job->effort != EFFORT_PLAIN && conditions.world.solver == SOLVER_AUTO)
        conditions.world.solver = SOLVER_EXACT;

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
