#include "experiment/fingerprint.h"

#include <math.h>

#include "experiment/experiment.h"

/* glibc's versions with and without FMA disagree on about one argument in 1,500. */
enum { MATHS_PROBES = 8000, MOST_GENOMES = 20 };

static void probe_maths(Buffer *results) {
    Random random = random_stream(0, "fingerprint", 0, 0);
    for (int i = 0; i < MATHS_PROBES; i++) {
        const double x = random_between(&random, -10, 10), y = random_between(&random, 0.1, 10);
        const double values[] = {sin(x), cos(x), exp(x), log(y), pow(y, x), atan2(x, y)};
        buffer_append(results, values, sizeof values);
    }
}

/* Sees what the maths cannot: another build of ODE, or of this program. */
static void probe_physics(Buffer *results) {
    Experiment *experiment;
    /* As stored settings, so that a new default does not change a machine's fingerprint. */
    if (!experiment_from_text("{task: swim, world: {duration: 1}}", &(Overrides){.stored = true},
                              &experiment, &(Error){0}))
        return;
    const Task *task = &experiment->task;
    Buffer genome = {0};
    for (int i = 0; i < MOST_GENOMES; i++) {
        Random random = random_stream(0, "fingerprint", 1, i);
        buffer_truncate(&genome, 0);
        task->genomes.random(task->genomes.context, &random, &genome);
        const Score score = task_score(task, &(Job){.genome = buffer_bytes(&genome)}, NULL);
        buffer_put_double(results, score.fitness);
        if (score.fitness > 0) break;
    }
    buffer_free(&genome);
    experiment_free(experiment);
}

uint64_t machine_fingerprint(void) {
    Buffer results = {0};
    probe_maths(&results);
    probe_physics(&results);
    const uint64_t hash = bytes_hash(buffer_bytes(&results));
    buffer_free(&results);
    return hash;
}
