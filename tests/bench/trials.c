/* How fast trials run on one core under world.engine: ode, and how much of their time is ODE's own
 * stepping. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <ode/ode.h>

#include "base/numbers.h"
#include "experiment/subject.h"

enum { RANDOM_BODIES = 40, REPEATS = 5 };

static double ode_seconds;

/* These two stand in front of ODE's functions of the same names, to time them. */
static int timed_step(const char *name, int (**step)(dWorldID, dReal), dWorldID world, dReal dt) {
    if (!*step) {
        void *symbol = dlsym(RTLD_NEXT, name);
        if (!symbol) abort();
        memcpy(step, &symbol, sizeof symbol);
    }
    double start = clock_wall_seconds();
    int stepped = (*step)(world, dt);
    ode_seconds += clock_wall_seconds() - start;
    return stepped;
}

int dWorldStep(dWorldID w, dReal stepsize) {
    static int (*step)(dWorldID, dReal);
    return timed_step("dWorldStep", &step, w, stepsize);
}

int dWorldQuickStep(dWorldID w, dReal stepsize) {
    static int (*step)(dWorldID, dReal);
    return timed_step("dWorldQuickStep", &step, w, stepsize);
}

typedef struct {
    double simulated, whole, ode; /* s */
    int bodies;
} Cost;

/* Adds the quickest of several runs, unless the trial is void. */
static void measure(const Task *task, Bytes genome, Cost *total) {
    Cost best = {.whole = INFINITY};
    for (int i = 0; i < REPEATS; i++) {
        ode_seconds = 0;
        double start = clock_wall_seconds();
        Score score = task_score(task, &(Job){.genome = genome}, NULL);
        double whole = clock_wall_seconds() - start;
        if (score.status != STATUS_OK) return;
        if (whole < best.whole) best = (Cost){score.simulated_seconds, whole, ode_seconds, 1};
    }
    *total = (Cost){total->simulated + best.simulated, total->whole + best.whole,
                    total->ode + best.ode, total->bodies + 1};
}

static void print(const char *name, const Cost *cost) {
    printf("%-46s %10.0f %12.2f\n", name, cost->simulated / cost->whole, cost->whole / cost->ode);
}

static bool measure_random(const char *name, const char *yaml, Error *error) {
    Experiment *experiment;
    TRY(experiment_from_text(yaml, NULL, &experiment, error));
    const Task *task = &experiment->task;
    Random random = random_stream(1, "bench", 0, 0);
    Cost cost = {0};
    while (cost.bodies < RANDOM_BODIES) {
        Buffer genome = {0};
        task->genomes.random(task->genomes.context, &random, &genome);
        measure(task, buffer_bytes(&genome), &cost);
        buffer_free(&genome);
    }
    print(name, &cost);
    experiment_free(experiment);
    return true;
}

static bool measure_subject(const char *name, const char *path, Error *error) {
    Subject subject;
    TRY(subject_load(path, NULL, &subject, error));
    Cost cost = {0};
    measure(&subject.experiment->task, subject.individual.genome, &cost);
    print(name, &cost);
    subject_free(&subject);
    return true;
}

static bool run(int count, char **subjects, Error *error) {
    printf("%-46s %10s %12s\n", "", "sim s / s", "trial / ODE");
    printf("%-46s %10s %12s\n", "target on land, 5 to 6 parts", ">= 700", "<= 1.40");
    TRY(measure_subject("the quadruped", SOURCE_DIR "/genomes/starters/quadruped.json", error));
    TRY(measure_random("random bodies of 5 to 6 parts, on land",
                       "{task: walk, world: {engine: ode}, creature: {min_parts: 5, max_parts: 6}}",
                       error));
    TRY(measure_random("the same in water",
                       "{task: swim, world: {engine: ode}, creature: {min_parts: 5, max_parts: 6}}",
                       error));
    for (int i = 0; i < count; i++) TRY(measure_subject(subjects[i], subjects[i], error));
    return true;
}

int main(int argc, char **argv) {
    Error error = {0};
    if (!run(argc - 1, argv + 1, &error)) fprintf(stderr, "%s\n", error.message);
    return error.kind;
}
