/* Usage: scripts/bench engines [steps [GENOME...] | agreement [BODIES] | hybrids]
 *
 * The joint-space engine beside ODE: the time of a step, how their fitnesses agree on random
 * bodies, and how many hybrids of the gallery's swimmers each one voids. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "cli/print.h"
#include "creature/conditions.h"
#include "experiment/subject.h"

enum { REPEATS = 5, FINE = 6, MOST_TICKS = 600, MOST_GENOMES = 100 };

/* One engine, at one step. */
typedef struct {
    const Engine *engine;
    int substeps;
    FrictionShape friction;
    double heading;
} Setup;

typedef struct {
    Status status;
    double fitness;
    int ticks;
    double commands[MOST_TICKS][MAX_BODY_FREEDOMS];
} Outcome;

static Conditions conditions_of(const CreatureModel *model, Setup setup) {
    Conditions conditions = conditions_for(model, &(Job){.trial_seed = 1}, 0, 0);
    conditions.engine = setup.engine;
    conditions.world.substeps = setup.substeps;
    conditions.world.solver = SOLVER_EXACT;
    conditions.world.ode_friction = setup.friction ? setup.friction : FRICTION_CONE;
    conditions.world.heading += setup.heading;
    return conditions;
}

static void run_trial(const CreatureModel *model, const Creature *creature, Setup setup,
                      Outcome *outcome) {
    Conditions conditions = conditions_of(model, setup);
    World *world = creature_world(model, &conditions);
    CreatureTrial trial;
    creature_trial_begin(&trial, world, model, creature, &conditions);
    for (outcome->ticks = 0; creature_trial_is_scoring(&trial) && outcome->ticks < MOST_TICKS;) {
        creature_trial_tick(&trial, world);
        memcpy(outcome->commands[outcome->ticks++], trial.brain.values + FIRST_EFFECTOR,
               creature->body.freedom_count * sizeof(double));
    }
    outcome->status = trial.status;
    outcome->fitness = trial.fitness;
    creature_trial_end(&trial);
    world_free(world);
}

/* Microseconds. The trial is played again from its commands, so that only the engine is timed. */
static double time_step(const CreatureModel *model, const Creature *creature, Setup setup,
                        const Outcome *outcome) {
    Conditions conditions = conditions_of(model, setup);
    World *world = creature_world(model, &conditions);
    CreatureTrial trial;
    creature_trial_begin(&trial, world, model, creature, &conditions);
    int64_t before = occupant_state(trial.occupant)->steps;
    double start = clock_cpu_seconds();
    for (int tick = 0; tick < outcome->ticks; tick++) {
        occupant_drive(trial.occupant, PHASE_LIVE, outcome->commands[tick]);
        world_step(world);
    }
    double seconds = clock_cpu_seconds() - start;
    int64_t steps = occupant_state(trial.occupant)->steps - before;
    creature_trial_end(&trial);
    world_free(world);
    return 1e6 * seconds / (double)steps;
}

/* Prints both engines' times and fitnesses, and gives the ratio of the times. ODE has the friction
 * that it has under world.engine: ode. */
static double compare_steps(const CreatureModel *model, const Creature *creature, int substeps) {
    static Outcome outcomes[2];
    const Setup setups[2] = {{&ode_engine, substeps, FRICTION_PYRAMID, 0},
                             {.engine = &joint_space_engine, substeps}};
    double best[2] = {INFINITY, INFINITY};
    for (int e = 0; e < 2; e++) run_trial(model, creature, setups[e], &outcomes[e]);
    /* In turns, since a machine's speed varies. The short run goes twice, the first to warm up. */
    for (int i = 0; i < 3 * REPEATS; i++) {
        int e = i % 3 > 0;
        best[e] = fmin(best[e], time_step(model, creature, setups[e], &outcomes[e]));
    }
    printf("  %7.2f %6.2f %6.1f", best[0], best[1], best[0] / best[1]);
    return best[0] / best[1];
}

static bool measure_steps(int count, char **paths, Error *error) {
    double ratios[2][MOST_GENOMES];
    if (count > MOST_GENOMES) return BAD_INPUT(error, "at most %d genomes", MOST_GENOMES);
    printf("%-28s %5s  %21s  %21s\n", "microseconds a step", "", "1 substep", "6 substeps");
    printf("%-28s %5s%s%s\n", "", "parts", "      ODE  joint  ratio", "      ODE  joint  ratio");
    for (int i = 0; i < count; i++) {
        Subject subject;
        TRY(subject_load(paths[i], NULL, &subject, error));
        const CreatureModel *model = creature_model(&subject.experiment->task);
        Creature creature;
        creature_grow(model, subject.individual.genome, 0, &creature);
        const char *name = strrchr(paths[i], '/');
        printf("%-28s %5d", name ? name + 1 : paths[i], creature.body.part_count);
        ratios[0][i] = compare_steps(model, &creature, 1);
        ratios[1][i] = compare_steps(model, &creature, FINE);
        putchar('\n');
        creature_free(&creature);
        subject_free(&subject);
    }
    printf("%-34s %22.1f %22.1f\n", "median (target: 10)", numbers_quantile(ratios[0], count, 0.5),
           numbers_quantile(ratios[1], count, 0.5));
    return true;
}

static bool measure_gallery_steps(Error *error) {
    glob_t found;
    if (glob(SOURCE_DIR "/genomes/*.json", 0, NULL, &found)) return FAILURE(error, "no gallery");
    bool ok = measure_steps((int)found.gl_pathc, found.gl_pathv, error);
    globfree(&found);
    return ok;
}

#define MOVING 0.05 /* m/s: a slower body's fitness is mostly noise */

/* How two setups agree, over the bodies that have a trial in both. */
typedef struct {
    const char *name;
    int first, second;            /* setups */
    double *differences, *shares; /* m/s; and as a share of the greater, for those that move */
    int count, moving, one_void;
} Agreement;

static void add_to_agreement(Agreement *agreement, const Outcome *a, const Outcome *b) {
    agreement->one_void += (a->status == STATUS_OK) != (b->status == STATUS_OK);
    if (a->status != STATUS_OK || b->status != STATUS_OK) return;
    double difference = fabs(a->fitness - b->fitness), greater = fmax(a->fitness, b->fitness);
    agreement->differences[agreement->count++] = difference;
    if (greater > MOVING) agreement->shares[agreement->moving++] = difference / greater;
}

static void print_agreement(Agreement *row) {
    printf("  %-40s %5d %5d %8.4f %8.4f %7d %7.1f%% %7.1f%%\n", row->name, row->count,
           row->one_void, numbers_quantile(row->differences, row->count, 0.5),
           numbers_quantile(row->differences, row->count, 0.9), row->moving,
           100 * numbers_quantile(row->shares, row->moving, 0.5),
           100 * numbers_quantile(row->shares, row->moving, 0.9));
}

static bool measure_agreement(const char *task_name, int bodies, Error *error) {
    const Setup setups[] = {{.engine = &joint_space_engine, FINE},
                            {&ode_engine, FINE, FRICTION_CONE, 0},
                            {&ode_engine, FINE, FRICTION_PYRAMID, 0},
                            {&ode_engine, FINE + 1, FRICTION_CONE, 100}};
    Agreement rows[] = {{.name = "joint-space and ODE", 0, 1},
                        {.name = "joint-space and ODE's pyramid", 0, 2},
                        {.name = "ODE and itself, at 7 substeps and turned", 1, 3}};
    Arena arena = {0};
    Experiment *experiment;
    TRY(experiment_from_text(arena_print(&arena, "task: %s", task_name), NULL, &experiment, error));
    const Task *task = &experiment->task;
    const CreatureModel *model = creature_model(task);
    bool on_land = model->definition->medium == BESTIARY_LAND;
    int row_count = on_land ? COUNT_OF(rows) : 1, setup_count = on_land ? COUNT_OF(setups) : 2;
    Outcome *outcomes = ARENA_NEW(&arena, Outcome, setup_count);
    for (int r = 0; r < row_count; r++) {
        rows[r].differences = ARENA_NEW(&arena, double, bodies);
        rows[r].shares = ARENA_NEW(&arena, double, bodies);
    }
    for (int i = 0; i < bodies; i++) {
        Random random = random_stream(2, "bench", 0, (uint64_t)i);
        Buffer genome = {0};
        task->genomes.random(task->genomes.context, &random, &genome);
        Creature creature;
        if (creature_grow(model, buffer_bytes(&genome), 0, &creature) == STATUS_OK) {
            for (int s = 0; s < setup_count; s++)
                run_trial(model, &creature, setups[s], &outcomes[s]);
            for (int r = 0; r < row_count; r++)
                add_to_agreement(&rows[r], &outcomes[rows[r].first], &outcomes[rows[r].second]);
        }
        creature_free(&creature);
        buffer_free(&genome);
    }
    printf("%s, %d random bodies at %d substeps\n", task_name, bodies, FINE);
    printf("  %-40s %11s %17s %25s\n", "", "void in", "difference, m/s", "of those over 0.05 m/s");
    printf("  %-40s %5s %5s %8s %8s %7s %8s %8s\n", "", "none", "one", "median", "90th", "bodies",
           "median", "90th");
    for (int r = 0; r < row_count; r++) print_agreement(&rows[r]);
    experiment_free(experiment);
    arena_free(&arena);
    return true;
}

/* Crosses and grafts each pair of the gallery's swimmers, and gives each child its plain trial. */
static bool measure_hybrids(const char *engine, Error *error) {
    enum { CHILDREN = 600 };
    static const char *const names[] = {"eel", "rower", "whip"};
    enum { PARENTS = COUNT_OF(names) };
    Arena arena = {0};
    Subject parents[PARENTS];
    for (int i = 0; i < PARENTS; i++)
        TRY(subject_load(arena_print(&arena, SOURCE_DIR "/genomes/swim-%s.json", names[i]), NULL,
                         &parents[i], error));
    Experiment *experiment;
    TRY(experiment_from_text(arena_print(&arena, "{task: swim, world: {engine: %s}}", engine), NULL,
                             &experiment, error));
    const GenomeKind *kind = &experiment->task.genomes;
    int bodies = 0, physics = 0;
    for (int i = 0; i < CHILDREN; i++) {
        Random random = random_stream(1, "hybrid", 0, (uint64_t)i);
        int a = i % PARENTS, b = (a + 1 + i / PARENTS % 2) % PARENTS;
        Buffer child = {0};
        (i < CHILDREN / 2 ? kind->cross : kind->graft)(kind->context, &random,
                                                       parents[a].individual.genome,
                                                       parents[b].individual.genome, &child);
        Status status =
            task_score(&experiment->task, &(Job){.genome = buffer_bytes(&child)}, NULL).status;
        bool own_fault = status == STATUS_OVERLAP || status == STATUS_TOO_FEW_PARTS ||
                         status == STATUS_TOO_MANY_PARTS;
        bodies += own_fault;
        physics += status_is_void(status) && !own_fault;
        buffer_free(&child);
    }
    printf("world.engine: %-4s  of %d hybrids, %d are void for their bodies and %d (%.1f%%) for "
           "other reasons (target for auto: under 2%%)\n",
           engine, CHILDREN, bodies, physics, 100.0 * physics / CHILDREN);
    for (int i = 0; i < PARENTS; i++) subject_free(&parents[i]);
    experiment_free(experiment);
    arena_free(&arena);
    return true;
}

static bool run(int count, char **words, Error *error) {
    bool all = count == 0;
    bool steps = all || !strcmp(words[0], "steps"), hybrids = all || !strcmp(words[0], "hybrids");
    bool agreement = all || !strcmp(words[0], "agreement");
    if (!steps && !hybrids && !agreement)
        return BAD_INPUT(error, "expected steps, agreement or hybrids, not \"%s\"", words[0]);
    if (steps)
        TRY(count > 1 ? measure_steps(count - 1, words + 1, error) : measure_gallery_steps(error));
    if (hybrids) TRY(measure_hybrids("ode", error) && measure_hybrids("auto", error));
    if (!agreement) return true;
    int bodies = count > 1 ? (int)clamp(strtod(words[1], NULL), 1, 1e6) : 1000;
    return measure_agreement("swim", bodies, error) && measure_agreement("walk", bodies, error);
}

int main(int argc, char **argv) {
    Error error = {0};
    return finish_program(run(argc - 1, argv + 1, &error), &error);
}
