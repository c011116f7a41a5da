#include "walkers.h"

Experiment *walkers(const char *format, ...) {
    Buffer yaml = {0};
    buffer_print(&yaml, "{task: crowd, ");
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(&yaml, format, arguments);
    va_end(arguments);
    buffer_print(&yaml, "}");
    Experiment *experiment = NULL;
    assert_ok(experiment_from_text(buffer_text(&yaml), NULL, &experiment, &error));
    buffer_free(&yaml);
    return experiment;
}

Trial *walkers_open(const Experiment *experiment, uint64_t seed) {
    const Task *task = &experiment->task;
    TrialRequest request = {.genome = task->untuned, .trial_seed = seed};
    Trial *trial = NULL;
    assert_ok(task->type->open(task, &request, &trial, &error));
    return trial;
}

Score walkers_run(const Experiment *experiment, uint64_t seed, WalkerWatch *watch, void *context) {
    Trial *trial = walkers_open(experiment, seed);
    do {
        if (!watch) continue;
        Frame frame;
        trial->ops->observe(trial, &frame);
        watch(context, &frame);
    } while (trial->ops->step(trial));
    Score outcome = {0};
    trial->ops->close(trial, &outcome);
    return outcome;
}

Score walkers_finish(Experiment *experiment, uint64_t seed, WalkerWatch *watch, void *context) {
    Score outcome = walkers_run(experiment, seed, watch, context);
    experiment_free(experiment);
    return outcome;
}
