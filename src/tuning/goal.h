/* Goals: what is wanted of a measure, and what a value of it costs. */
#pragma once

#include <stdbool.h>

typedef enum { GOAL_TARGET, GOAL_MINIMISE, GOAL_MAXIMISE } GoalKind;

typedef struct {
    GoalKind kind;
    int measure, case_index;
    double low, high; /* a target's range: equal for one value, infinite where open */
    double scale;     /* what costs 1: a target's tolerance. NaN: the measure's untuned size */
    double weight;
} Goal;

/* What a measure says of the true value. A time that the limit cut off is only a lower bound. */
typedef enum { MEASURE_EXACT = 0, MEASURE_AT_LEAST = 1, MEASURE_AT_MOST = 2 } MeasureBound;

/* What a goal costs, before its weight, when its measure has no value. */
#define GOAL_MISSING_COST 100.0

static inline Goal goal_target(int case_index, int measure, double target, double tolerance,
                               double weight) {
    return (Goal){GOAL_TARGET, measure, case_index, target, target, tolerance, weight};
}

/* With the weight. The goal's scale is known. */
double goal_cost(const Goal *goal, double value);

/* By how many tolerances a value is beyond passing. Only a target can be missed, and it is missed
 * too if the value is a bound that leaves room for that. */
double goal_violation(const Goal *goal, double value, MeasureBound bound);
bool goal_met(const Goal *goal, double value, MeasureBound bound);
