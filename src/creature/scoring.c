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

/* A confirmation's substeps, for each of the plain trial's. Swimming converges quickly as the step
 * shrinks. A gait on land can be chaotic, so it has to work twice, the cheaper trial first. */
enum { FIRST_REFINEMENT = 2, SECOND_REFINEMENT = 4, LAND_CONFIRMATIONS = 2 };

/* Trials so far: their mean for a follower, else the worst. */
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
    if (creature_has_light(model)) return follow->lights.count;
    return confirms && model->definition->medium == BESTIARY_LAND ? LAND_CONFIRMATIONS : 1;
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
    if (index % 2) distance = -distance;
    if (medium == BESTIARY_LAND) {
        double step = count % 2 ? 2 * M_PI / count : M_PI / pairs;
        double angle = random_between(&random, 0, 2 * M_PI) + step * pair;
        if (count % 2 && index % 2) angle += M_PI / count;
        return vec3(distance * cos(angle), distance * sin(angle), 0);
    }
    double z = (pair + 0.5) / pairs, ring = sqrt(1 - z * z), angle = pair * M_PI * (3 - sqrt(5));
    Vec3 direction = vec3(ring * cos(angle), ring * sin(angle), z);
    return vec3_scale(quat_rotate(random_turn(&random), direction), distance);
}

Conditions scoring_conditions(const CreatureModel *model, Effort effort, uint64_t trial_seed,
                              int index) {
    const FollowSettings *follow = &model->settings.follow;
    bool confirms = effort == EFFORT_CONFIRM;
    /* Every follower of a run is confirmed on the same lights, so that luck cannot last. */
    uint64_t seed = confirms && has_random_lights(model) ? model->seed : trial_seed;
    Random random = random_stream(seed, "conditions", effort, (uint64_t)index);
    Conditions conditions = {.world = model->settings.world, .seed = random_seed(&random)};
    if (confirms) {
        bool second = index > 0 && !creature_has_light(model);
        conditions.world.substeps *= second ? SECOND_REFINEMENT : FIRST_REFINEMENT;
        if (conditions.world.solver == SOLVER_AUTO) conditions.world.solver = SOLVER_EXACT;
    }

    if (has_random_lights(model))
        conditions.light =
            spread_light(model->definition->medium, random_stream(seed, "lights", effort, 0), index,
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
    if (!creature_has_light(life->model)) {
        before.steps = score->steps;
        before.simulated_seconds = score->simulated_seconds;
        if (before.fitness <= score->fitness) *score = before;
        return;
    }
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

static void run_trials(const CreatureModel *model, const Creature *creature, const Job *job,
                       Tally *tally) {
    int count = scoring_trial_count(model, job->effort);
    bool follows = creature_has_light(model);
    double stop_below = model->definition->flags & BESTIARY_STOPS_EARLY ? job->stop_below : 0;
    for (int i = 0; i < count && tally->score.status == STATUS_OK; i++) {
        Conditions conditions = scoring_conditions(model, job->effort, job->trial_seed, i);
        Life life;
        life_begin(&life, model, creature, &conditions);
        bool completed = live(&life, follows ? 0 : stop_below);
        tally_add(tally, &life);
        life_end(&life);
        if (tally->score.status == STATUS_OK &&
            (!completed || (follows && is_hopeless(tally, count, stop_below))))
            tally->score.status = STATUS_STOPPED;
        /* The worst of its trials cannot rise again. */
        if (!follows && job->stop_below > 0 && tally->score.fitness < job->stop_below) break;
    }
}

void scoring_run(const CreatureModel *model, const Job *job, int amputated, Score *score) {
    Creature creature;
    Tally tally = {.score = score_for(job)};
    tally.score.status = creature_grow(model, job->genome, amputated, &creature);
    run_trials(model, &creature, job, &tally);
    *score = tally.score;
    score->parts = creature.body.part_count;
    score->neurons = creature.brain.neuron_count;
    score->traits[0] = trait_of(creature.body.part_count, part_bounds, COUNT_OF(part_labels));
    score->traits[1] = trait_of(creature.body.mass, mass_bounds, COUNT_OF(mass_labels));
    creature_free(&creature);
}
