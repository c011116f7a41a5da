/* An experiment's table of settings, and the defaults that fill in what its file leaves out. The
 * task's defaults come before the search method's, and those before each row's own. */
#pragma once

#include "search/search.h"

/* What every experiment has, beside `search`. */
typedef struct {
    const char *task;
    uint64_t seed;
} CommonSettings;

extern const Setting common_rows[];

/* The whole table for an experiment with this task. */
const Setting *defaults_rows(const TaskType *type, Arena *arena);

/* The first step. --set comes after it, so that it can reach into a list that the task supplies. */
bool defaults_of_task(const TaskType *type, const Setting *rows, Document *settings, Error *error);

/* Between the two: if search.islands is "auto", puts this number in its place and gives true. */
bool defaults_choose_islands(const Setting *rows, Document *settings, int islands);

/* The second step: fills in all the rest, and checks every value. */
bool defaults_resolve(const Setting *rows, Document *settings, Error *error);
