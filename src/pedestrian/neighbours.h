/* Everyone on one level as they were at the start of a step, in columns sorted by grid cell. Models
 * read only these, so the order in which people move makes no difference. */
#pragma once

#include "agents/nearby.h"
#include "agents/vectors.h"
#include "pedestrian/person.h"

typedef enum {
    COLUMN_X, /* positions are relative to the origin */
    COLUMN_Y,
    COLUMN_Z, /* always 0 */
    COLUMN_VELOCITY_X,
    COLUMN_VELOCITY_Y,
    COLUMN_WAY_X,
    COLUMN_WAY_Y,
    COLUMN_TO_GO, /* the distance along the way */
    COLUMN_TARGET,
    COLUMN_RADIUS,
    COLUMN_STATE,
    COLUMN_COUNT
} NeighbourColumn;

typedef float FourFloats __attribute__((vector_size(4 * sizeof(float))));

/* A zeroed one is empty. */
typedef struct {
    Grid grid;
    Vec2 origin;
    float *columns[COLUMN_COUNT];
    FourFloats *bodies; /* x, y, radius and the distance to go once more, side by side */
    bool one_target;    /* everyone is bound for the same */
    /* At each place, an index among the people; -1 for the copy of someone who is just past an
     * opening, or past the end of a loop. */
    int *people;
    int count, own_count, capacity, unsorted_room;
    float *unsorted[3];
    int *sources; /* the person that each unsorted point stands for */
} Neighbours;

/* `levels` has one for each of the site's. People see each other within `reach`. */
void neighbours_sort(Neighbours *levels, const Site *site, const Person *people, int count,
                     float reach);
void neighbours_free(Neighbours *neighbours);

/* The places of all within `reach` of a point, and of some more. */
static inline int neighbours_near(const Neighbours *neighbours, Vec2 point, float reach,
                                  Span spans[GRID_MAX_SPANS]) {
    const float at[3] = {(float)(point.x - neighbours->origin.x),
                         (float)(point.y - neighbours->origin.y), 0};
    return grid_spans(&neighbours->grid, at, at, reach, spans);
}

/* The same, one at a time and only those within reach; see agents/nearby.h. */
static inline void neighbours_nearby(const Neighbours *neighbours, Vec2 point, double reach,
                                     Nearby *nearby) {
    const float at[3] = {(float)(point.x - neighbours->origin.x),
                         (float)(point.y - neighbours->origin.y), 0};
    nearby_start(nearby, &neighbours->grid, &neighbours->columns[COLUMN_X], at, reach);
}

/* A pair of columns, named by the first. */
static inline Vec2 neighbours_vector(const Neighbours *neighbours, NeighbourColumn x, int place) {
    return (Vec2){neighbours->columns[x][place], neighbours->columns[x + 1][place]};
}

static inline Vec2 neighbours_position(const Neighbours *neighbours, int place) {
    return vec2_add(neighbours->origin, neighbours_vector(neighbours, COLUMN_X, place));
}
