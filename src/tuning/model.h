/* Inside a tuned task: its model, and the steps that scoring and the audit share. */
#pragma once

#include "genome/parameters.h"
#include "tuning/tuning.h"

typedef struct {
    const Task *task;
    Simulator simulator;
    TrialCounts trials;
    ParameterSpace space;
    /* The simulator's and the user's. A scale that is NaN takes trials to learn: see
     * tuning_calibrated. */
    const Goal *goals;
    int goal_count;
    int fitted_count; /* cases that a score is taken over */
    bool all_held_out;
} Tuning;

/* Where every case is held out there is no search, and a score is taken over them all. */
static inline bool tuning_scores_case(const Tuning *tuning, int index) {
    return tuning->all_held_out || !tuning->simulator.cases[index].held_out;
}

/* A family of trial seeds. Families with different purposes share none. */
typedef struct {
    uint64_t seed;
    const char *purpose; /* NULL: the first trial has `seed` itself, as `view` shows it */
    int count;
} Seeds;

/* One set of values, tried on a family of seeds. */
typedef struct {
    Status status;
    Error problem; /* what the simulator said of a void trial, if anything */
    double fitness;
    double violation; /* as in a Score */
    CaseResult *cases;
    Score *trials; /* for each seed: its own fitness, and its measures over the fitted cases */
    int trial_count;
    double measures[MAX_MEASURES];
    int64_t steps;
    double simulated_seconds, cpu_seconds;
} Evaluation;

uint64_t seeds_at(Seeds seeds, int index);

/* The seeds that confirm survivors: the same for the whole run. */
Seeds tuning_confirming_seeds(const Tuning *tuning);

/* Reads `tune` into the space, and `goal` into the goals. */
bool tuning_read_parameters(Tuning *tuning, const TuningSettings *settings, Arena *arena,
                            Error *error);
bool tuning_read_goals(Tuning *tuning, const SettingList *goal, size_t item_size, Arena *arena,
                       Error *error);

/* The simulator's settings, with these values in place. */
bool tuning_bind(const Tuning *tuning, const double *values, Arena *arena, const void **settings,
                 Error *error);

/* The same tuning with every goal's scale known: an aim without one takes the size of its measure
 * at the untuned values. New goals live in the arena. */
Tuning tuning_calibrated(const Tuning *tuning, Arena *arena);

/* For a calibrated tuning. The result lives in the arena. */
Evaluation tuning_evaluate(const Tuning *tuning, const double *values, Seeds seeds,
                           bool with_held_out, Arena *arena);

void tuning_untuned_values(const Tuning *tuning, double *values);

static inline bool tuning_goal_met(const Goal *goal, const Evaluation *evaluation) {
    const CaseResult *result = &evaluation->cases[goal->case_index];
    return goal_met(goal, result->mean[goal->measure], result->caveats.bounds[goal->measure]);
}

/* Add `cases`, `goals`, `bounds` and what the simulator has to say; `text` may be NULL. */
void tuning_describe(const Tuning *tuning, const Evaluation *evaluation, const Evaluation *untuned,
                     json_t *json, Buffer *text);

json_t *tuning_measures_json(const Tuning *tuning, const double *measures);
