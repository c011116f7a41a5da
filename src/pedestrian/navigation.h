/* The way to each exit: distance fields on a square mesh, by fast marching (Sethian 1996). */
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
} Mesh;

typedef struct {
    float distance; /* m, and more beside walls; infinite where there is no way */
    float x, y;     /* the direction to go */
} Signpost;

typedef struct {
    Vec2 direction; /* a unit vector, or zero */
    double distance;
} Way;

/* The spacing of nodes that suits a plan of this size. */
double mesh_usual_cell(const Region *floor);
double mesh_node_count(const Region *floor, double cell);

/* Keeps the walls. */
Mesh mesh_of(const Walls *walls, double cell, Arena *arena);

/* A signpost for each node. Within `clearance` of a wall, a metre counts for up to three. */
const Signpost *mesh_signposts(const Mesh *mesh, const Region *exit, double clearance,
                               Arena *arena);

/* For a point of the floor. */
Way mesh_way(const Mesh *mesh, const Signpost *signposts, Vec2 point);
