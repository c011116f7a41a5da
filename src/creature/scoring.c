#include "creature/scoring.h"

/* A trial is stopped at these shares of its time, if its fitness so far is under these shares of
 * what it has to beat. */
static const struct {
    double time, fitness;
} checkpoints[] = {{0.125, 0.2}, {0.25, 0.6}, {0.5, 0.8}};

/* Between a follower's trials, which vary more. */
#define HOPELESS_AT_HALF_THE_LIGHTS 0.6
#define HOPELESS_AT_MOST_LIGHTS 0.75

enum { CONFIRM_LIGHTS_FACTOR = 2 };

/* The substeps of a confirmation's rounds, for each of the plain trial's. They are drawn, because a
 * lineage adapts to any fixed one. Swimming converges quickly as the step shrinks, and needs only
 * the first. A gait on land can be chaotic, or stable only at coarse steps, and has to work
 * in all. */
enum { ROUND_COUNT = 3, CHOICES = 4 };
static const int refinements[ROUND_COUNT][CHOICES] = {{2, 2, 2, 3}, {4, 4, 5, 6}, {8, 9, 10, 13}};

/* The mean of a round's trials so far. */
typedef struct {
    Score score;
    int trials;
    double time;
} Tally;

static const char *const part_labels[] = {"1-2", "3", "4", "5", "6", "7-8", "9-11", "12+"};
static const double part_bounds[] = {2, 3, 4, 5, 6, 8, 11};
static const char *const mass_labels[] = {"to 20 kg", "20-60 kg", "60-180 kg", "180+ kg"};
static const double mass_bounds[] = {20, 60, 180};

const Trait creature_traits[CREATURE_TRAIT_COUNT] = {{"parts", COUNT_OF(part_labels), part_labels},
                                                     {"mass", COUNT_OF(mass_labels), mass_labels}};

static double trait_of(double value, const double *bounds, int bins) {
    int bin = 0;
    while (bin < bins - 1 && value > bounds[bin]) bin++;
    return (bin + 0.5) / bins;
}

static bool has_random_lights(const CreatureModel *model) {
    return creature_has_light(model) && model->settings.follow.lights.count == 0;
}

int scoring_trial_count(const CreatureModel *model, Effort effort) {
    const FollowSettings *follow = &model->settings.follow;
    bool confirms = effort == EFFORT_CONFIRM;
    if (has_random_lights(model)) return follow->trials * (confirms ? CONFIRM_LIGHTS_FACTOR : 1);
    return creature_has_light(model) ? follow->lights.count : 1;
}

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

Conditions scoring_conditions(const CreatureModel *model, const Job *job, int round, int index) {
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
                                        scoring_trial_count(model, effort), follow->distance);
    else if (creature_has_light(model))
        conditions.light = vec3_of(((const SettingVector *)follow->lights.items)[index].values);
    else if (confirms)
        conditions.world.heading += random_between(&random, 0, 360);
    return conditions;
}

static void tally_add(Tally *tally, const Life *life) {
    Score before = tally->score, *score = &tally->score;
    life_report(life, score);
    score->steps += before.steps;
    score->simulated_seconds += before.simulated_seconds;
    tally->time += life->scored_time;
    if (tally->trials++ == 0 || score->status != STATUS_OK) return;
    score->fitness =
        before.fitness + (score->fitness - before.fitness) * life->scored_time / tally->time;
    for (int i = 0; i < score->measure_count; i++)
        score->measures[i] =
            before.measures[i] + (score->measures[i] - before.measures[i]) / tally->trials;
}

/* False if it was stopped as hopeless. */
static bool live(Life *life, double stop_below) {
    int next = stop_below > 0 ? 0 : COUNT_OF(checkpoints);
    while (!life->finished && life->status == STATUS_OK) {
        if (next < COUNT_OF(checkpoints) && life->ticks > 0 &&
            life->ticks >= checkpoints[next].time * life->last_tick &&
            life_fitness(life) < checkpoints[next++].fitness * stop_below) {
            life_finish(life);
            return false;
        }
        life_tick(life);
    }
    return true;
}

static bool is_hopeless(const Tally *tally, int trial_count, double stop_below) {
    if (stop_below <= 0 || tally->trials % 2 || tally->trials == trial_count) return false;
    double share = tally->trials <= 2 ? HOPELESS_AT_HALF_THE_LIGHTS : HOPELESS_AT_MOST_LIGHTS;
    return tally->score.fitness < share * stop_below;
}

static Score run_round(const CreatureModel *model, const Creature *creature, const Job *job,
                       int round) {
    Tally tally = {.score = score_for(job)};
    int count = scoring_trial_count(model, job->effort);
    double stop_below = model->definition->flags & BESTIARY_STOPS_EARLY ? job->stop_below : 0;
    for (int i = 0; i < count && tally.score.status == STATUS_OK; i++) {
        Conditions conditions = scoring_conditions(model, job, round, i);
        Life life;
        life_begin(&life, model, creature, &conditions);
        bool completed = live(&life, creature_has_light(model) ? 0 : stop_below);
        tally_add(&tally, &life);
        life_end(&life);
        if (tally.score.status == STATUS_OK &&
            (!completed || is_hopeless(&tally, count, stop_below)))
            tally.score.status = STATUS_STOPPED;
    }
    return tally.score;
}

static bool needs_round(const CreatureModel *model, const Job *job, const Score *so_far,
                        int round) {
    bool already_lost = job->stop_below > 0 && so_far->fitness < job->stop_below;
    bool varies = model->definition->medium == BESTIARY_LAND || has_random_lights(model);
    return job->effort == EFFORT_CONFIRM && varies && round < ROUND_COUNT &&
           so_far->status == STATUS_OK && !already_lost;
}

void scoring_run(const CreatureModel *model, const Job *job, int amputated, Score *score) {
    Creature creature;
    *score = score_for(job);
    score->status = creature_grow(model, job->genome, amputated, &creature);
    if (score->status == STATUS_OK) *score = run_round(model, &creature, job, 0);
    int stride =
        creature_has_light(model) ? 2 : 1; /* its many lights make the middle one needless */
    for (int round = stride; needs_round(model, job, score, round); round += stride) {
        Score finer = run_round(model, &creature, job, round);
        score_confirm(score, &finer, CONFIRM_KEEPS_LOWER);
    }
    score->parts = creature.body.part_count;
    score->neurons = creature.brain.neuron_count;
    score->traits[0] = trait_of(creature.body.part_count, part_bounds, COUNT_OF(part_labels));
    score->traits[1] = trait_of(creature.body.mass, mass_bounds, COUNT_OF(mass_labels));
    creature_free(&creature);
}
