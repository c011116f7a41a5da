/* The tests between groups of runs, as text. */
#pragma once

#include "experiment/groups.h"

/* `tests` is as group_tests_run gives it. */
void print_group_tests(const json_t *tests, const RunGroups *groups);
