#include "tuning/goal.h"

#include <math.h>

/* In tolerances. */
static double miss(const Goal *goal, double value) {
    return fmax(0, fmax(goal->low - value, value - goal->high)) / goal->scale;
}

double goal_cost(const Goal *goal, double value) {
    if (!isfinite(value)) return goal->weight * GOAL_MISSING_COST;
    if (goal->kind == GOAL_TARGET) return goal->weight * miss(goal, value);
    return goal->weight * (goal->kind == GOAL_MINIMISE ? value : -value) / goal->scale;
}

double goal_violation(const Goal *goal, double value, MeasureBound bound) {
    const double rounding = 1e-9; /* so that 1.1 is within 0.1 of 1 */
    if (goal->kind != GOAL_TARGET) return 0;
    if (!isfinite(value)) return GOAL_MISSING_COST;
    const bool in_doubt = (bound & MEASURE_AT_LEAST && isfinite(goal->high)) ||
                          (bound & MEASURE_AT_MOST && isfinite(goal->low));
    return fmax(0, miss(goal, value) - (1 + rounding)) + in_doubt;
}

bool goal_met(const Goal *goal, double value, MeasureBound bound) {
    return goal_violation(goal, value, bound) == 0;
}
