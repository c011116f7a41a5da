/* Tests whether groups of runs differ by more than their seeds do. docs/comparing.md explains the
 * figures. */
#pragma once

#include "archive/archive.h"

/* What is made equal before runs are compared. */
typedef enum { EQUAL_EVALUATIONS, EQUAL_CPU, EQUAL_NOTHING } EqualBudget;

extern const char *const equal_budget_names[]; /* "evaluations", "cpu", "end", NULL */

/* Zeroed, it compares fitness at the most evaluations that every run has reached. */
typedef struct {
    EqualBudget at;
    double budget; /* evaluations, or CPU seconds; 0 for the most that every run has reached */
    const char *measure; /* of the champions; NULL for their fitness */
} GroupTestRequest;

enum { MOST_TESTED_GROUPS = 32 }; /* with more, no pairs are tested */

/* Gives a JSON list, with an object for each test: one for each pair of groups of a task, or one
 * for each goal's measure where their fitness does not compare. Groups have the numbers that
 * run_groups_place gives for the runs in this order. The caller has opened the runs before, and so
 * checked them. */
bool group_tests_run(const char *const *paths, int count, GroupTestRequest request, json_t **list,
                     Error *error);
