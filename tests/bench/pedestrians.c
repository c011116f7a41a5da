/* Agent steps a second of the social force model on one core, with a step of 0.01 s. */
#include <stdio.h>
#include <stdlib.h>

#include "base/numbers.h"
#include "experiment/experiment.h"

enum { ROUNDS = 3, AGENT_STEPS_A_ROUND = 1500000, STEPS_A_TICK = 4 };

static void stop_unless(bool ok, const Error *error) {
    if (ok) return;
    fprintf(stderr, "%s\n", error->message);
    abort();
}

/* A square hall, whose right side is the exit. */
static Experiment *open_hall(const char *model, int count, double density) {
    double side = sqrt(count / density);
    Buffer yaml = {0};
    buffer_print(&yaml,
                 "{task: crowd, scene: {step: 0.01}, groups: {people: {model: %s}}, cases: [{"
                 "walkable: 'POLYGON((0 0, %g 0, %g %g, 0 %g, 0 0))', "
                 "exits: 'POLYGON((%g 0, %g 0, %g %g, %g %g, %g 0))', "
                 "start: {count: %d, area: 'POLYGON((0 0, %g 0, %g %g, 0 %g, 0 0))'}}]}",
                 model, side + 5, side + 5, side, side, side + 4, side + 5, side + 5, side,
                 side + 4, side, side + 4, count, side, side, side, side);
    Experiment *experiment = NULL;
    Error error = {0};
    stop_unless(experiment_from_text(buffer_text(&yaml), NULL, &experiment, &error), &error);
    buffer_free(&yaml);
    return experiment;
}

/* In millions, as the median of some rounds. */
static double rate(const char *model, int count, double density) {
    Experiment *experiment = open_hall(model, count, density);
    const Task *task = &experiment->task;
    double rates[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        Trial *trial = NULL;
        Error error = {0};
        TrialRequest request = {.genome = task->untuned, .trial_seed = round};
        stop_unless(task->type->open(task, &request, &trial, &error), &error);
        trial->ops->step(trial);
        int ticks = (int)clamp((double)AGENT_STEPS_A_ROUND / STEPS_A_TICK / count, 8, 75);
        double start = clock_cpu_seconds();
        for (int i = 0; i < ticks; i++) trial->ops->step(trial);
        double seconds = clock_cpu_seconds() - start;
        Score outcome = {0};
        trial->ops->close(trial, &outcome);
        rates[round] = (double)(outcome.steps - STEPS_A_TICK * count) / seconds / 1e6;
    }
    experiment_free(experiment);
    double median = numbers_quantile(rates, ROUNDS, 0.5);
    printf("%-12s %6d people at %.1f per m^2: %5.2f million agent steps a second\n", model, count,
           density, median);
    return median;
}

int main(void) {
    double sparse = rate("social-force", 2000, 1), middle = rate("social-force", 2000, 1.5);
    double dense = rate("social-force", 2000, 2), large = rate("social-force", 100000, 1.5);
    rate("hidac", 2000, 1.5);
    printf("slowest at 1 to 2 per m^2: %.2f million (target: at least 2.5)\n",
           fmin(sparse, fmin(middle, dense)));
    printf("cost per agent at 100,000: %.2f times (target: at most 1.5)\n", middle / large);
    return 0;
}
