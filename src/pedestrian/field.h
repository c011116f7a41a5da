/* The way to each exit: distance fields on a square grid, by fast marching (Sethian 1996). */
#pragma once

#include <stdint.h>

#include "pedestrian/walls.h"

#define NAVIGATION_MAX_CLEARANCE 1.0 /* m */
#define NAVIGATION_NARROWEST 0.3     /* m: no way leads through a narrower gap */

enum { NAVIGATION_MAX_NODES = 40000000 /* over all of a plan's exits */ };

/* The nodes of a plan, and which of them are joined. */
typedef struct {
    const Walls *walls;
    Vec2 origin;            /* node 0 */
    double cell, per_metre; /* the spacing in m, and its inverse */
    int columns, rows;
    uint8_t *flags;
    float *clearances; /* to the nearest wall, up to NAVIGATION_MAX_CLEARANCE */
} FieldGrid;

typedef struct {
    float distance; /* m, and more beside walls; infinite where there is no way */
    float x, y;     /* the direction to go */
} FieldNode;

typedef struct {
    Vec2 direction; /* a unit vector, or zero */
    double distance;
} Way;

/* The spacing of nodes that suits a plan of this size. */
double field_usual_cell(const Region *floor);
double field_node_count(const Region *floor, double cell);

/* Keeps the walls. */
FieldGrid field_grid_of(const Walls *walls, double cell, Arena *arena);

/* A entry for each node. Within `clearance` of a wall, a metre counts for up to three. */
const FieldNode *field_march(const FieldGrid *grid, const Region *exit, double clearance,
                             Arena *arena);

/* For a point of the floor. */
Way field_way(const FieldGrid *grid, const FieldNode *field, Vec2 point);
