/* What the colour of an agent or a part can stand for. */
#pragma once

#include "base/track.h"

typedef enum {
    COLOUR_BY_GROUP, /* a creature's genome nodes, or the groups of agents */
    COLOUR_BY_HEADING,
    COLOUR_BY_SPEED,
    COLOUR_BY_DENSITY,
    COLOUR_BY_STATE,
    COLOURING_COUNT
} Colouring;

extern const char *const COLOURING_NAMES[COLOURING_COUNT + 1]; /* ends with NULL */

/* The one that tells most about this kind of scene. */
Colouring colouring_for(const Stage *stage);

/* For each shape, the shapes around it to a square metre (a cubic one in air or water), itself
 * included, weighted by a kernel that ends at `reach` metres. The caller frees the list. */
double *local_densities(const Frame *frame, bool flat, double reach);
