#include "agents/grid.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    FEW_POINTS = 160,    /* up to here, looking at every point beats sorting them */
    SLICES = 4,          /* cells are this much finer along a row, where it costs no more spans */
    CELLS_PER_POINT = 6, /* at most */
    MAX_EXTENT = 1 << 20
};

/* Covers the rounding of a distance in single precision. */
#define REACH_MARGIN 1.00001F

static GridAxis axis_over(const float *values, int count, float cell) {
    float low = values[0], high = values[0];
    for (int i = 1; i < count; i++) {
        low = values[i] < low ? values[i] : low;
        high = values[i] > high ? values[i] : high;
    }
    float per_length = 1 / fmaxf(cell, (high - low) / MAX_EXTENT);
    int extent = (int)((high - low) * per_length) + 1;
    return (GridAxis){low, per_length, extent, extent, -1};
}

static int64_t cell_count(const Grid *grid) {
    return (int64_t)grid->axes[0].size * grid->axes[1].size * grid->axes[2].size;
}

static void wrap_longest_axis(Grid *grid) {
    GridAxis *axes = grid->axes;
    GridAxis *longest = axes[1].size > axes[2].size ? &axes[1] : &axes[2];
    if (axes[0].size > longest->size * SLICES) longest = &axes[0];
    int size = 1;
    while (2 * size < longest->size) size *= 2;
    longest->size = size;
    longest->mask = size - 1;
}

static void reserve(Grid *grid, int count) {
    if (grid->order && count <= grid->capacity) return;
    grid_free(grid);
    grid->capacity = count;
    grid->order = NEW(int, count + 1);
    grid->cells = NEW(int, count + 1);
    grid->starts = NEW(int, (size_t)count *CELLS_PER_POINT + 2);
}

static void sort_by_cell(Grid *grid, float *const position[3]) {
    const GridAxis x = grid->axes[0], y = grid->axes[1], z = grid->axes[2];
    int count = grid->count, cells = (int)cell_count(grid);
    int *starts = grid->starts;
    memset(starts, 0, (cells + 2) * sizeof *starts);
    for (int i = 0; i < count; i++) {
        int row = (grid_coordinate(&z, position[2][i]) & z.mask) * y.size +
                  (grid_coordinate(&y, position[1][i]) & y.mask);
        grid->cells[i] = row * x.size + (grid_coordinate(&x, position[0][i]) & x.mask);
    }
    /* Counted two cells on, so that placing the points leaves each start where it belongs. */
    for (int i = 0; i < count; i++) starts[grid->cells[i] + 2]++;
    for (int cell = 2, sum = 0; cell < cells + 2; cell++) starts[cell] = sum += starts[cell];
    for (int i = 0; i < count; i++) grid->order[starts[grid->cells[i] + 1]++] = i;
}

void grid_build(Grid *grid, float *const position[3], int count, float reach) {
    reserve(grid, count);
    grid->count = count;
    if (count <= FEW_POINTS) {
        for (int a = 0; a < 3; a++) grid->axes[a] = (GridAxis){.extent = 1, .size = 1};
        for (int i = 0; i < count; i++) grid->order[i] = i;
        return;
    }
    float cell = reach * REACH_MARGIN * REACH_MARGIN;
    for (int a = 0; a < 3; a++)
        grid->axes[a] = axis_over(position[a], count, a == 0 ? cell / SLICES : cell);
    while (cell_count(grid) > (int64_t)count * CELLS_PER_POINT) wrap_longest_axis(grid);
    sort_by_cell(grid, position);
}

void grid_free(Grid *grid) {
    free(grid->order);
    free(grid->cells);
    free(grid->starts);
    *grid = (Grid){0};
}

bool grid_is_one_cell(const Grid *grid) {
    return cell_count(grid) <= 1;
}

static int add_span(Span *spans, int count, int first, int end) {
    spans[count] = (Span){first, end};
    return count + (first < end);
}

int grid_spans(const Grid *grid, const float low[3], const float high[3], float reach,
               Span spans[GRID_MAX_SPANS]) {
    if (grid_is_one_cell(grid)) return add_span(spans, 0, 0, grid->count);
    int from[3], length[3];
    for (int a = 0; a < 3; a++) {
        const GridAxis *axis = &grid->axes[a];
        from[a] = grid_coordinate(axis, low[a] - reach * REACH_MARGIN);
        length[a] = grid_coordinate(axis, high[a] + reach * REACH_MARGIN) - from[a] + 1;
        if (length[a] > axis->size) length[a] = axis->size;
    }
    if (length[1] * length[2] > GRID_MAX_SPANS / 2) return add_span(spans, 0, 0, grid->count);

    const GridAxis *x = &grid->axes[0], *y = &grid->axes[1], *z = &grid->axes[2];
    int left = from[0] & x->mask, right = left + length[0], count = 0;
    int wrapped = right > x->size ? right - x->size : 0;
    for (int k = from[2]; k < from[2] + length[2]; k++)
        for (int j = from[1]; j < from[1] + length[1]; j++) {
            const int *row = grid->starts + ((k & z->mask) * y->size + (j & y->mask)) * x->size;
            if (wrapped) count = add_span(spans, count, row[0], row[wrapped]);
            count = add_span(spans, count, row[left], row[right - wrapped]);
        }
    return count;
}
