/* The measures of a flock at one moment, the same for a simulation and for a recording. */
#pragma once

#include "agents/grid.h"
#include "base/vector.h"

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

/* A zeroed FlockCensus is empty. Its memory is reused from one moment to the next. */
typedef struct {
    CensusEntry *entries;
    float *position[3];
    int count, capacity;
    Grid grid;
} FlockCensus;

void census_clear(FlockCensus *census, int capacity);
void census_add(FlockCensus *census, CensusAgent agent);
void census_free(FlockCensus *census);

/* Agents within `link_distance` of each other are in one sub-flock. */
CensusResult census_take(FlockCensus *census, double link_distance);

/* Only finds the overlaps. They are then read in the order in which the agents were added. */
void census_find_overlaps(FlockCensus *census);
bool census_overlaps(const FlockCensus *census, int index);
