/* Ways through a run: along an individual's ancestors, from best to best, along its Pareto front,
 * and to the champion. These find the id to go to; showing it is the caller's job. */
#pragma once

#include "experiment/front.h"

typedef struct {
    Archive *archive; /* NULL for a subject that is not from a run */
    RunSummary summary;
    GenerationList progress;
    Front front; /* empty unless the run is one of nsga2 */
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

/* The index of the individual among the front's points; -1 if it is not one. */
int family_place_on_front(const Family *family, int64_t id);

/* From an individual off the front, it goes to one of the ends. */
int64_t family_next_on_front(const Family *family, int64_t id, int step);

/* Forgets whose ancestors were being visited. */
void family_leave_line(Family *family);

/* Appends how the individual stands in the run, such as "best of generations 4 to 9". */
void family_describe(const Family *family, int64_t id, Buffer *text);
