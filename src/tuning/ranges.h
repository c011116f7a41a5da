/* How well the targets determine each tuned value. */
#pragma once

#include "tuning/model.h"

/* The values that one setting can take while the others are free to make up for it, and every
 * target is still met as far as the noise lets one tell. */
typedef struct {
    double low, high;
    bool pinned; /* it covers less than half of its bounds */
} PlausibleRange;

/* Whether any goal of a fitted case is a target that counts. */
bool tuning_has_targets(const Tuning *tuning);

/* One range for each parameter, about the `fitted` values. `evaluation` is theirs, over many seeds.
 * Other values are tried on `seeds`. */
void tuning_find_ranges(const Tuning *tuning, const double *fitted, const Evaluation *evaluation,
                        Seeds seeds, PlausibleRange *ranges);
