#include "viewer/model/colouring.h"

#include <stdlib.h>

#include "base/memory.h"
#include "agents/grid.h"

const char *const COLOURING_NAMES[] = {"group", "heading", "speed", "density", "state", NULL};

Colouring colouring_for(const Stage *stage) {
    if (stage->medium == MEDIUM_FLOOR) return COLOUR_BY_SPEED;
    bool flock = stage->medium == MEDIUM_AIR || stage->medium == MEDIUM_PLANE;
    return flock && stage->group_count <= 1 ? COLOUR_BY_HEADING : COLOUR_BY_GROUP;
}

/* The sum of (1 - (distance / reach)^2)^2 over the shapes within reach of one. */
static double weigh_neighbours(const Grid *grid, float *const position[3], int index, float reach) {
    float here[] = {position[0][index], position[1][index], position[2][index]};
    Span spans[GRID_MAX_SPANS];
    int span_count = grid_spans(grid, here, here, reach, spans);
    double sum = 0;
    for (int s = 0; s < span_count; s++) {
        for (int place = spans[s].first; place < spans[s].end; place++) {
            float nearness = 1;
            for (int axis = 0; axis < 3; axis++) {
                float gap = (position[axis][grid->order[place]] - here[axis]) / reach;
                nearness -= gap * gap;
            }
            if (nearness > 0) sum += nearness * nearness;
        }
    }
    return sum;
}

double *local_densities(const Frame *frame, bool flat, double reach) {
    size_t count = (size_t)frame->shape_count;
    double *densities = NEW(double, count + 1);
    if (!count) return densities;
    float *columns = NEW(float, 3 * count);
    float *position[] = {columns, columns + count, columns + 2 * count};
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < (flat ? 2 : 3); axis++)
            position[axis][i] = (float)vec3_at(frame->shapes[i].position, axis);

    Grid grid = {0};
    grid_build(&grid, position, frame->shape_count, (float)reach);
    double kernel_integral = M_PI * reach * reach * (flat ? 1.0 / 3 : reach * 32 / 105);
    for (int i = 0; i < frame->shape_count; i++)
        densities[i] = weigh_neighbours(&grid, position, i, (float)reach) / kernel_integral;
    grid_free(&grid);
    free(columns);
    return densities;
}
