/* The trade-off that an nsga2 run has found: those of its members who meet every target, and whom
 * no other dominates. All are confirmed, unless search.confirm is off. */
#pragma once

#include "archive/archive.h"
#include "experiment/experiment.h"

typedef struct {
    Individual individual;         /* whole */
    double values[MAX_OBJECTIVES]; /* of the objectives, as they were measured */
} FrontPoint;

typedef struct {
    Objective objectives[MAX_OBJECTIVES];
    int objective_count; /* 0 for a run of another method */
    FrontPoint *points;  /* from the best in the first objective to the worst */
    int count;
} Front;

/* Over all islands. It needs no plugin, and lives in the arena. */
bool front_read(Archive *archive, Arena *arena, Front *front, Error *error);

/* A list of {id, fitness, objectives, measures}; both of those are {name: value}. `header` is the
 * run's. */
json_t *front_json(const Front *front, const RunHeader *header);
