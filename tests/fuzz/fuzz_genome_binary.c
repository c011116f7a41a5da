/* Genomes as a run file holds them: whatever passes the check can be bred from and scored. */
#include "base/memory.h"
#include "experiment/experiment.h"
#include "fuzz/fuzz.h"

static const char *const experiment_texts[] = {
    "{task: swim, world: {duration: 0.1}}",
    ("{task: flock, scene: {duration: 0.2, warmup: 0}, groups: {birds: {count: 4}},"
     " tune: {groups.birds.max_force: [1, 50]}, goal: {polarisation: maximise}}"),
};

static void use(const Task *task, Bytes genome) {
    const GenomeKind *kind = &task->genomes;
    Random random = random_stream(bytes_hash(genome), "fuzz", 0, 0);
    Buffer child = {0}, grandchild = {0}, change = {0};
    Error error = {0};
    kind->mutate(kind->context, &random, genome, &child);
    PROMISE(kind->check(kind->context, buffer_bytes(&child), &error));
    (random_chance(&random, 0.5) ? kind->cross : kind->graft)(kind->context, &random, genome,
                                                              buffer_bytes(&child), &grandchild);
    PROMISE(kind->check(kind->context, buffer_bytes(&grandchild), &error));
    PROMISE(kind->distance(kind->context, genome, genome) == 0);
    kind->describe_change(kind->context, genome, buffer_bytes(&child), &change);

    json_t *file = json_object();
    kind->to_json(kind->context, genome, file);
    json_decref(file);
    PROMISE(isfinite(task_score(task, &(Job){.genome = genome}, NULL).fitness));
    buffer_free(&child);
    buffer_free(&grandchild);
    buffer_free(&change);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Experiment *experiments[COUNT_OF(experiment_texts)];
    for (int i = 0; i < COUNT_OF(experiments); i++) {
        Error error = {0};
        PROMISE(experiments[i] ||
                experiment_from_text(experiment_texts[i], NULL, &experiments[i], &error));
        const Task *task = &experiments[i]->task;
        if (verdict(task->genomes.check(task->genomes.context, (Bytes){data, size}, &error),
                    &error))
            use(task, (Bytes){data, size});
    }
    return 0;
}
