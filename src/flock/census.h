/* The measures of a flock at one moment, the same for a simulation and for a recording. */
#pragma once

#include "base/vector.h"
#include "agents/grid.h"

typedef struct {
    Vec3 position, heading; /* a heading is a unit vector, or zero */
    double speed, radius;
    bool counted; /* the others only matter as something to collide with */
} CensusAgent;

/* Over the counted agents; NaN where there are too few. */
typedef struct {
    double polarisation, milling, nearest_neighbour, speed, spread, collisions, subflocks;
} CensusResult;

typedef struct CensusEntry CensusEntry;

/* A zeroed Census is empty. Its memory is reused from one moment to the next. */
typedef struct {
    CensusEntry *entries;
    float *position[3];
    int count, capacity;
    Grid grid;
} Census;

void census_clear(Census *census, int capacity);
void census_add(Census *census, CensusAgent agent);
void census_free(Census *census);

/* Agents within `link_distance` of each other are in one sub-flock. */
CensusResult census_take(Census *census, double link_distance);

/* Only finds the overlaps. They are then read in the order in which the agents were added. */
void census_find_overlaps(Census *census);
bool census_overlaps(const Census *census, int index);
