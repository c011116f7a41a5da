#include "creature/audit.h"

#include "base/numbers.h"
#include "base/text.h"
#include "creature/conditions.h"
#include "creature/scoring.h"

#define PASS_MARK 0.85
#define LIGHT_DISTANCE 4.0 /* m */
#define LIGHT_REACH 2.0    /* m from the centre of mass */
#define LIGHT_TIME 20.0    /* s */

/* 11 shares no factor with the substeps of the search. */
enum { AUDIT_SUBSTEPS = 11, AUDIT_HEADINGS = 8, AUDIT_LIGHTS = 16 };

typedef struct {
    const Task *task;
    const CreatureModel *model;
    const AuditRequest *request;
    Creature creature;
    Status growth;
    json_t *trials;
    Buffer rows; /* of the table */
    int reached;
} CreatureAuditor;

static Conditions strict_conditions(const CreatureAuditor *auditor, int index) {
    Random random = random_stream(auditor->request->trial_seed, "audit", 0, (uint64_t)index);
    Conditions conditions = {.world = auditor->model->settings.world, .seed = random_seed(&random)};
    conditions.world.substeps = AUDIT_SUBSTEPS * conditions.world.substeps;
    conditions.world.solver = SOLVER_EXACT;
    return conditions;
}

static double run_heading(CreatureAuditor *auditor, int index) {
    Random random = random_stream(auditor->request->trial_seed, "audit headings", 0, 0);
    Conditions conditions = strict_conditions(auditor, index);
    conditions.world.heading = (index + random_uniform(&random)) * 360 / AUDIT_HEADINGS;
    World *world = creature_world(auditor->model, &conditions);
    CreatureTrial trial;
    creature_trial_begin(&trial, world, auditor->model, &auditor->creature, &conditions);
    while (!trial.finished && trial.status == STATUS_OK) creature_trial_tick(&trial, world);
    Status status = isfinite(trial.fitness) ? trial.status : STATUS_BAD_FITNESS;
    double fitness = status == STATUS_OK ? trial.fitness : 0;
    creature_trial_end(&trial);
    world_free(world);

    json_array_append_new(auditor->trials,
                          json_pack("{sf sf ss}", "heading", conditions.world.heading, "fitness",
                                    fitness, "status", status_name(status)));
    buffer_print(&auditor->rows, "%.0f\t%.3f\t%s\n", conditions.world.heading, fitness,
                 status_name(status));
    return fitness;
}

static double run_headings(CreatureAuditor *auditor) {
    double fitnesses[AUDIT_HEADINGS];
    buffer_print(&auditor->rows, "heading\tfitness\tstatus\n");
    for (int i = 0; i < AUDIT_HEADINGS; i++) fitnesses[i] = run_heading(auditor, i);
    return numbers_quantile(fitnesses, AUDIT_HEADINGS, 0.5);
}

/* The trial is scored as usual, and goes on for as long as the light may still be reached. Gives
 * the time of reaching it, or NaN. */
static double chase(CreatureTrial *trial, World *world) {
    double reached_at = NAN;
    while (trial->status == STATUS_OK &&
           (!trial->finished || (isnan(reached_at) && trial->state.time < LIGHT_TIME))) {
        creature_trial_tick(trial, world);
        if (isnan(reached_at) && trial->status == STATUS_OK && trial->state.time <= LIGHT_TIME &&
            bestiary_distance(trial->state.centre, trial->state.light) < LIGHT_REACH)
            reached_at = trial->state.time;
    }
    return reached_at;
}

/* Adds the distance made good and the time taken; a void trial takes its whole time for nothing. */
static void run_light(CreatureAuditor *auditor, int index, double *progress, double *time) {
    Conditions conditions = strict_conditions(auditor, index);
    Vec3 light = conditions.light =
        spread_light(auditor->model->definition->medium,
                     random_stream(auditor->request->trial_seed, "audit lights", 0, 0), index,
                     AUDIT_LIGHTS, LIGHT_DISTANCE);
    World *world = creature_world(auditor->model, &conditions);
    CreatureTrial trial;
    creature_trial_begin(&trial, world, auditor->model, &auditor->creature, &conditions);
    double reached_at = chase(&trial, world);
    Score score = {0};
    creature_trial_report(&trial, &score);
    if (!isfinite(score.fitness)) score = (Score){.status = STATUS_BAD_FITNESS};
    double taken = score.status == STATUS_OK ? trial.scored_time : trial.state.duration;
    creature_trial_end(&trial);
    world_free(world);

    *progress += score.fitness * taken;
    *time += taken;
    auditor->reached += !isnan(reached_at);
    json_array_append_new(auditor->trials,
                          json_pack("{s[fff] sf ss sb so}", "light", light.x, light.y, light.z,
                                    "fitness", score.fitness, "status", status_name(score.status),
                                    "reached", !isnan(reached_at), "time",
                                    json_number_or_null(reached_at)));
    buffer_print(&auditor->rows, "%.1f\t%.1f\t%.1f\t%.3f\t%s\t", light.x, light.y, light.z,
                 score.fitness, status_name(score.status));
    if (isnan(reached_at))
        buffer_print(&auditor->rows, "no\n");
    else
        buffer_print(&auditor->rows, "after %.1f s\n", reached_at);
}

static double run_lights(CreatureAuditor *auditor) {
    double progress = 0, time = 0;
    buffer_print(&auditor->rows, "light x\ty\tz\tfitness\tstatus\treached\n");
    for (int i = 0; i < AUDIT_LIGHTS; i++) run_light(auditor, i, &progress, &time);
    return progress / time;
}

static double fitness_without(const CreatureAuditor *auditor, int part) {
    Job job = {.effort = EFFORT_CONFIRM,
               .genome = auditor->request->genome,
               .trial_seed = auditor->request->trial_seed};
    if (creature_has_light(auditor->model)) job.effort = EFFORT_PLAIN;
    Score score;
    scoring_run(auditor->model, &job, part, &score);
    return score.status == STATUS_OK && isfinite(score.fitness) ? score.fitness : 0;
}

/* A part matters if the creature falls under the pass mark without it. The root always does. */
static void weigh_parts(const CreatureAuditor *auditor, Audit *audit) {
    double whole = fitness_without(auditor, 0);
    int parts = auditor->creature.body.part_count, mattering = 1;
    json_t *list = json_array();
    for (int part = 1; part < parts; part++) {
        double fitness = fitness_without(auditor, part);
        mattering += whole - fitness > (1 - PASS_MARK) * fabs(whole);
        json_array_append_new(list, json_pack("{si sf}", "part", part, "fitness", fitness));
    }
    json_object_set_new(audit->json, "amputations", list);
    json_object_set_new(audit->json, "parts_that_matter", json_integer(mattering));
    buffer_print(&audit->text, "%d of its %d parts matter: losing one costs over %.0f%%.\n",
                 mattering, parts, 100 * (1 - PASS_MARK));
}

static double share_retained(double audited, double stored) {
    if (stored > 0) return audited / stored;
    if (stored < 0) return 1 + (audited - stored) / -stored;
    return 0; /* nothing to keep */
}

static void conclude(const CreatureAuditor *auditor, double fitness, Audit *audit) {
    double stored = auditor->request->fitness, retained = share_retained(fitness, stored);
    if (!isfinite(retained)) retained = 0;
    audit->passed = retained >= PASS_MARK;
    audit->json = json_pack("{sb sf sf sf sf si si sO}", "passed", audit->passed, "retained",
                            retained, "fitness", fitness, "stored_fitness", stored, "pass_mark",
                            PASS_MARK, "substeps", strict_conditions(auditor, 0).world.substeps,
                            "parts", auditor->creature.body.part_count, "trials", auditor->trials);
    const char *unit = auditor->task->unit;
    buffer_print(&audit->text,
                 "At %d substeps with the exact solver it scores %.3f%s%s, and so keeps %.0f%% of "
                 "%.3f; the pass mark is %.0f%%.\n",
                 strict_conditions(auditor, 0).world.substeps, fitness, *unit ? " " : "", unit,
                 100 * retained, stored, 100 * PASS_MARK);
    if (auditor->growth != STATUS_OK)
        buffer_print(&audit->text, "It had no trial: %s.\n", status_meaning(auditor->growth));
    if (!creature_has_light(auditor->model)) return;
    json_object_set_new(audit->json, "reached", json_integer(auditor->reached));
    json_object_set_new(audit->json, "lights", json_integer(AUDIT_LIGHTS));
    buffer_print(&audit->text, "It reaches %d of %d unseen lights.\n", auditor->reached,
                 AUDIT_LIGHTS);
}

bool creature_audit(const Task *task, const AuditRequest *request, Audit *audit, Error *error) {
    TRY(task->genomes.check(task->genomes.context, request->genome, error));
    CreatureAuditor auditor = {
        .task = task, .model = task->model, .request = request, .trials = json_array()};
    auditor.growth = creature_grow(auditor.model, request->genome, 0, &auditor.creature);
    double fitness = 0;
    if (auditor.growth == STATUS_OK)
        fitness = creature_has_light(auditor.model) ? run_lights(&auditor) : run_headings(&auditor);
    if (request->thorough) text_table(&audit->text, buffer_text(&auditor.rows));
    conclude(&auditor, isfinite(fitness) ? fitness : 0, audit);
    if (request->thorough && auditor.growth == STATUS_OK) weigh_parts(&auditor, audit);
    creature_free(&auditor.creature);
    json_decref(auditor.trials);
    buffer_free(&auditor.rows);
    return true;
}
