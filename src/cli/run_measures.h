/* The measures of several runs side by side. Fitness alone can hide a sweep's effect, since a goal
 * may count each run against its own untuned values. */
#pragma once

#include "cli/overview.h"

/* {name: value}: from the audit's unseen seeds if it has them, or else the champion's. The object
 * also notes which of them the goals name, and which are only bounds. */
json_t *run_measures_read(const Overview *overview);

/* The names worth a column, of a list of such objects: those that the goals name or, without goals,
 * the first few that differ. */
json_t *run_measures_columns(const json_t *runs);

/* Each appends a cell for each column, with a tab before it. A cell has the median of `runs`. */
void run_measures_print_names(const json_t *columns, const json_t *units, Buffer *row);
void run_measures_print(const json_t *columns, const json_t *runs, Buffer *row);

/* {name: median} of every measure. */
json_t *run_measures_medians(const json_t *runs);
