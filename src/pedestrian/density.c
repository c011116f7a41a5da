#include "pedestrian/density.h"

void density_fade(DensityField *field, const FieldGrid *grid, float kept, Arena *arena) {
    int count = grid->columns * grid->rows;
    float **columns[] = {&field->density, &field->flow[0], &field->flow[1]};
    for (int c = 0; c < COUNT_OF(columns); c++) {
        if (!*columns[c]) *columns[c] = ARENA_NEW(arena, float, count);
        float *column = *columns[c];
        /* What has all but faded goes to 0, since the smallest floats are slow to work with. */
        for (int node = 0; node < count; node++)
            column[node] = fabsf(column[node]) > 1e-6F ? column[node] * kept : 0;
    }
}

/* At distance r from the centre, one person adds 3 (1 - r²/R²)² / (pi R²), whose integral is 1. */
void density_add(DensityField *field, const FieldGrid *grid, int level, Vec2 centre, double radius,
                 double weight, Vec2 vector) {
    const GridLayer *layer = &grid->layers[level];
    Vec2 at = vec2_scale(vec2_sub(centre, layer->origin), grid->per_metre);
    double cells = radius * grid->per_metre;
    float peak = (float)(weight * 3 / (M_PI * radius * radius)),
          per_square = (float)(1 / (cells * cells));
    int left = (int)fmax(0, at.x - cells + 1), right = (int)fmin(layer->columns - 1, at.x + cells);
    int top = (int)fmin(layer->rows - 1, at.y + cells);
    for (int row = (int)fmax(0, at.y - cells + 1); row <= top; row++)
        for (int column = left; column <= right; column++) {
            float x = (float)(column - at.x), y = (float)(row - at.y),
                  near = 1 - (x * x + y * y) * per_square;
            if (near <= 0) continue;
            int node = (layer->first_row + row) * grid->columns + column;
            float share = peak * near * near;
            field->density[node] += share;
            field->flow[0][node] += share * (float)vector.x;
            field->flow[1][node] += share * (float)vector.y;
        }
}
