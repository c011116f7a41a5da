/* Buildings with several storeys. From any one side the upper floors would hide the lower, so a
 * picture shows them pulled apart, like an architect's exploded view, or shows only one. */
#pragma once

#include "base/task.h"

enum { MOST_STOREYS = 256 };

/* Different heights of a stage's floors, lowest first. */
typedef struct {
    double heights[MOST_STOREYS];
    int count; /* 0 without a floor plan */
} Storeys;

/* Leaves out the landings: levels between two others with very little floor. */
Storeys storeys_of(const Stage *stage);
Storeys storeys_with_landings(const Stage *stage);

/* The index of the storey nearest to a height. */
int storeys_nearest(const Storeys *storeys, double height);

/* Whether some floor lies over another. */
bool storeys_are_stacked(const Stage *stage);

/* In degrees: how far a camera may look down on floors that have been pulled apart. */
#define STACKED_PITCH 30.0

/* Takes over the trial, and gives one with its heights changed for a picture. `only` is 0 for all
 * storeys, or else the one to show, counted from 1 at the bottom. */
Trial *storeys_arrange(Trial *trial, int only);
