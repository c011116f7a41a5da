/* Recorded against simulated: the goals that a case's figures set, and the table of errors. */
#pragma once

#include "pedestrian/site.h"
#include "tuning/tuning.h"

/* The goals are weighted so that their cost is the mean error in percent over the fitted cases. */
Goal *comparison_goals(const Site *sites, const CrowdSettings *settings, Arena *arena, int *count);

/* Adds `errors` to each of `cases`, and the keys `mean_error`, `largest_error` and
 * `speed_density`. `text` may be NULL. */
void comparison_describe(const Site *sites, const CrowdSettings *settings,
                         const CaseResult *results, json_t *json, Buffer *text);
