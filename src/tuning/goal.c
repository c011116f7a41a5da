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

double goal_violation(const Goal *goal, double value) {
    const double rounding = 1e-9; /* so that 1.1 is within 0.1 of 1 */
    if (goal->kind != GOAL_TARGET) return 0;
    return isfinite(value) ? fmax(0, miss(goal, value) - (1 + rounding)) : GOAL_MISSING_COST;
}

bool goal_met(const Goal *goal, double value) {
    return goal_violation(goal, value) == 0;
}
