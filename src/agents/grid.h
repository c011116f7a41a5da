/* A uniform grid that finds nearby points. Building it gives an order in which each row of cells is
 * contiguous, so that a query is a few spans of that order. Where the points are scattered far and
 * wide the grid wraps round, which keeps its size in proportion to their number. */
#pragma once

#include <stdbool.h>

enum { GRID_MAX_SPANS = 256 };

typedef struct {
    int first, end;
} Span;

typedef struct {
    float origin, cells_per_length;
    int extent; /* cells from the lowest point to the highest */
    int size;   /* cells stored: `extent`, or a smaller power of two if the axis wraps */
    int mask;
} GridAxis;

/* A zeroed Grid is empty. */
typedef struct {
    GridAxis axes[3];
    int count, capacity;
    int *order;  /* the index of the point at each place */
    int *cells;  /* of each point */
    int *starts; /* the first place of each cell, and the end of the last */
} Grid;

/* Queries are fastest when they reach about `reach` from a point. Coordinates are finite. */
void grid_build(Grid *grid, float *const position[3], int count, float reach);
void grid_free(Grid *grid);

/* With few points there is one cell, and the order is the points' own. */
bool grid_is_one_cell(const Grid *grid);

/* Spans of places, none twice, that hold every point within `reach` of the box, and some more. */
int grid_spans(const Grid *grid, const float low[3], const float high[3], float reach,
               Span spans[GRID_MAX_SPANS]);

/* Before wrapping. Two points that agree on axes 1 and 2 share a row. */
static inline int grid_coordinate(const GridAxis *axis, float value) {
    float cell = (value - axis->origin) * axis->cells_per_length;
    float last = (float)(axis->extent - 1);
    cell = cell > 0 ? cell : 0;
    return (int)(cell < last ? cell : last);
}
