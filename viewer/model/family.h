/* Ways through a run: along an individual's ancestors, from best to best, and to the champion.
 * These find the id to go to; showing it is the caller's job. */
#pragma once

#include "archive/archive.h"

typedef struct {
    Archive *archive; /* NULL for a subject that is not from a run */
    RunSummary summary;
    GenerationList progress;
    Arena progress_arena;
    IndividualList line; /* the ancestors being visited, oldest first; empty if none are */
    Arena line_arena;
} Family;

bool family_open(Family *family, const char *run_path, Error *error);
void family_close(Family *family);

/* Reads what a run in progress has added. */
bool family_refresh(Family *family, Error *error);

/* For both, `step` is -1 toward the past or +1, and `*next` becomes 0 at the end of the way. */
bool family_next_ancestor(Family *family, int64_t id, int step, int64_t *next, Error *error);

/* Passes over generations that had the same best. */
int64_t family_next_best(const Family *family, const Individual *from, int step);

/* Forgets whose ancestors were being visited. */
void family_leave_line(Family *family);

/* Appends how the individual stands in the run, such as "best of generations 4 to 9". */
void family_describe(const Family *family, int64_t id, Buffer *text);
