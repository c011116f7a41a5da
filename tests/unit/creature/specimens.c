#include "specimens.h"

#include "base/file.h"

static const char *engine_assignment;

void specimens_set_engine(const char *assignment) {
    engine_assignment = assignment;
}

Specimen *specimen_grow(const char *experiment, const char *genome) {
    Specimen *specimen = NEW(Specimen, 1);
    Overrides overrides = {.sets = &engine_assignment, .set_count = engine_assignment != NULL};
    assert_ok(experiment_from_text(experiment, &overrides, &specimen->experiment, &error));
    const Task *task = &specimen->experiment->task;
    Document file;
    assert_ok(document_from_yaml(bytes_of_text(genome), "genome", &file, &error));
    assert_ok(task->genomes.from_json(task->genomes.context, &file, &specimen->genome, &error));
    document_free(&file);
    specimen->model = creature_model(task);
    specimen->growth =
        creature_grow(specimen->model, buffer_bytes(&specimen->genome), 0, &specimen->creature);
    return specimen;
}

Specimen *specimen_starter(const char *experiment, const char *name) {
    Buffer path = {0}, text = {0};
    buffer_print(&path, "%s/genomes/starters/%s.json", SOURCE_DIR, name);
    assert_ok(file_read(buffer_text(&path), MEBIBYTE, &text, &error));
    Specimen *specimen = specimen_grow(experiment, buffer_text(&text));
    buffer_free(&path);
    buffer_free(&text);
    return specimen;
}

void specimen_free(Specimen *specimen) {
    creature_free(&specimen->creature);
    buffer_free(&specimen->genome);
    experiment_free(specimen->experiment);
    free(specimen);
}

Bench specimen_bench(const Specimen *specimen) {
    static const Ground level = {0};
    return specimen_bench_on(specimen, conditions_engine(specimen->model, EFFORT_PLAIN),
                             specimen->model->definition->medium == BESTIARY_LAND ? &level : NULL);
}

Bench specimen_bench_on(const Specimen *specimen, const Engine *engine, const Ground *ground) {
    const CreatureModel *model = specimen->model;
    World *world = world_create(engine, &model->settings.world, ground);
    Occupant *occupant =
        world_add(world, &specimen->creature.body, model->settings.creature.effector);
    return (Bench){world, occupant, occupant_state(occupant)};
}

Score specimen_score(const Specimen *specimen, Effort effort, double stop_below) {
    Job job = {.effort = effort,
               .genome = buffer_bytes(&specimen->genome),
               .trial_seed = 7,
               .stop_below = stop_below};
    return task_score(&specimen->experiment->task, &job, NULL);
}

void run_bench(Bench bench, int ticks, double command) {
    double commands[MAX_BODY_FREEDOMS];
    for (int i = 0; i < MAX_BODY_FREEDOMS; i++) commands[i] = command;
    occupant_drive(bench.occupant, PHASE_LIVE, commands);
    for (int i = 0; i < ticks; i++) world_step(bench.world);
    occupant_drive(bench.occupant, PHASE_PAUSED, NULL);
    assert_int_equal(bench.state->status, STATUS_OK);
}
