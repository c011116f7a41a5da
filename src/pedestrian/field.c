#include "pedestrian/field.h"

#include <float.h>
#include <stdlib.h>

enum {
    NODE_OPEN = 1,       /* on the floor */
    NODE_EAST = 2,       /* joined to the next node of its row */
    NODE_NORTH = 4,      /* joined to the next node of its column */
    NODE_CLEAR_CELL = 8, /* no wall enters the cell of which it is the lower left corner */
};

enum { USUAL_NODES = 250000, SEARCHED_CELLS = 6 };
static const double finest_cell = 0.05, coarsest_cell = 0.25; /* m */
static const double wall_cost = 2; /* added to the cost of a metre, right at a wall */

double field_usual_cell(const Region *floor) {
    Vec2 size = rect_size(floor->extent);
    return clamp(sqrt(size.x * size.y / USUAL_NODES), finest_cell, coarsest_cell);
}

/* A rim of nodes lies off the plan, so that every node on it has four neighbours. */
static double nodes_across(double length, double cell) {
    return ceil(length / cell) + 3;
}

double field_node_count(const Region *floor, double cell) {
    Vec2 size = rect_size(floor->extent);
    return nodes_across(size.x, cell) * nodes_across(size.y, cell);
}

static Vec2 node_position(const FieldGrid *grid, int node) {
    int row = node / grid->columns, column = node % grid->columns;
    return vec2_add_scaled(grid->origin, (Vec2){column, row}, grid->cell);
}

static bool can_join(const FieldGrid *grid, int a, int b) {
    if (!(grid->flags[b] & NODE_OPEN)) return false;
    return grid->clearances[a] > grid->cell ||
           !walls_block(grid->walls, (Segment){node_position(grid, a), node_position(grid, b)});
}

FieldGrid field_grid_of(const Walls *walls, double cell, Arena *arena) {
    Rect extent = walls->floor->extent;
    FieldGrid grid = {walls,
                      vec2_sub(extent.low, (Vec2){cell / 2, cell / 2}),
                      cell,
                      1 / cell,
                      (int)nodes_across(rect_size(extent).x, cell),
                      .rows = (int)nodes_across(rect_size(extent).y, cell)};
    int count = grid.columns * grid.rows;
    grid.flags = ARENA_NEW(arena, uint8_t, count);
    grid.clearances = ARENA_NEW(arena, float, count);
    for (int node = 0; node < count; node++) {
        Vec2 position = node_position(&grid, node);
        if (!region_contains(walls->floor, position)) continue;
        grid.clearances[node] = (float)walls_clearance(walls, position, NAVIGATION_MAX_CLEARANCE);
        if (grid.clearances[node] > WALLS_MARGIN) grid.flags[node] = NODE_OPEN;
    }
    for (int node = 0; node < count; node++) {
        if (!(grid.flags[node] & NODE_OPEN)) continue;
        if (can_join(&grid, node, node + 1)) grid.flags[node] |= NODE_EAST;
        if (can_join(&grid, node, node + grid.columns)) grid.flags[node] |= NODE_NORTH;
        if (grid.clearances[node] > M_SQRT2 * cell) grid.flags[node] |= NODE_CLEAR_CELL;
    }
    return grid;
}

typedef struct {
    float distance;
    int node;
} HeapEntry;

typedef struct {
    const FieldGrid *grid;
    double clearance;
    FieldNode *field;
    bool *settled;
    HeapEntry *heap;
    int heap_count, heap_room;
} March;

static void heap_push(March *march, HeapEntry candidate) {
    if (march->heap_count == march->heap_room) {
        march->heap_room = 2 * march->heap_room + 1024;
        march->heap = memory_resize(march->heap, march->heap_room, sizeof(HeapEntry));
    }
    int at = march->heap_count++;
    for (; at > 0 && march->heap[(at - 1) / 2].distance > candidate.distance; at = (at - 1) / 2)
        march->heap[at] = march->heap[(at - 1) / 2];
    march->heap[at] = candidate;
}

static int heap_pop(March *march) {
    HeapEntry *heap = march->heap, last = heap[--march->heap_count];
    int node = heap[0].node, at = 0;
    for (int child = 1; child < march->heap_count; at = child, child = 2 * at + 1) {
        child += child + 1 < march->heap_count && heap[child + 1].distance < heap[child].distance;
        if (heap[child].distance >= last.distance) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return node;
}

/* The neighbour to the west, east, south or north, for sides 0 to 3; -1 if not joined. */
static int joined(const FieldGrid *grid, int node, int side) {
    int stride = side < 2 ? 1 : grid->columns, other = side % 2 ? node + stride : node - stride;
    int link = side < 2 ? NODE_EAST : NODE_NORTH;
    return grid->flags[side % 2 ? node : other] & link ? other : -1;
}

/* Fast marching (Sethian 1996). The distance T to the target obeys the eikonal equation
 * |grad T| = c, where c is the cost of a metre. Let a be the lesser T of a node's settled
 * neighbours along x, b the same along y, and h the spacing. One-sided differences give
 *
 *     (T - a)² + (T - b)² = (h c)²,   so   T = (a + b + sqrt(2 (h c)² - (a - b)²)) / 2.
 *
 * That holds if the front comes from between the two, which is when |a - b| < h c. Otherwise it
 * comes along one axis, and T = min(a, b) + h c. Either way T depends only on smaller values, so
 * nodes can be settled in rising order, as in Dijkstra's algorithm. The same differences give the
 * direction downhill. */
static void relax(March *march, int node) {
    double lowest[2] = {INFINITY, INFINITY}, sign[2] = {0, 0};
    for (int side = 0; side < 4; side++) {
        int other = joined(march->grid, node, side);
        if (other < 0 || !march->settled[other]) continue;
        if (march->field[other].distance >= lowest[side / 2]) continue;
        lowest[side / 2] = march->field[other].distance;
        sign[side / 2] = side % 2 ? 1 : -1;
    }
    double nearness = fmax(0, 1 - march->grid->clearances[node] / march->clearance);
    double cost = march->grid->cell * (1 + wall_cost * nearness), gap = lowest[0] - lowest[1];
    double distance = fabs(gap) < cost
                          ? (lowest[0] + lowest[1] + sqrt(2 * cost * cost - gap * gap)) / 2
                          : fmin(lowest[0], lowest[1]) + cost;
    if (!(distance < march->field[node].distance)) return;
    Vec2 down = vec2_unit(
        (Vec2){sign[0] * fmax(0, distance - lowest[0]), sign[1] * fmax(0, distance - lowest[1])});
    march->field[node] = (FieldNode){(float)distance, (float)down.x, (float)down.y};
    heap_push(march, (HeapEntry){(float)distance, node});
}

/* The front spreads into narrow places, but never out of one into the open. */
static void spread(March *march, int node, bool from_exit) {
    const FieldGrid *grid = march->grid;
    double roomy = fmax(finest_cell, (NAVIGATION_NARROWEST - grid->cell) / 2);
    for (int side = 0; side < 4; side++) {
        int other = joined(grid, node, side);
        if (other < 0 || march->settled[other]) continue;
        if (from_exit || grid->clearances[node] >= roomy || grid->clearances[other] < roomy)
            relax(march, other);
    }
}

/* Nodes in the exit or close before it point straight at it, however thin it is. */
static void settle_exit(March *march, const Region *exit) {
    const FieldGrid *grid = march->grid;
    double close = grid->cell + NAVIGATION_NARROWEST / 2;
    int count = grid->columns * grid->rows;
    for (int node = 0; node < count; node++) {
        march->field[node].distance = INFINITY;
        Vec2 position = node_position(grid, node);
        if (!(grid->flags[node] & NODE_OPEN) || !rect_holds(exit->extent, position, close))
            continue;
        Vec2 offset = vec2_sub(region_nearest(exit, position), position),
             toward = vec2_unit(offset);
        double distance = vec2_length(offset);
        Vec2 short_of_it = vec2_add_scaled(position, toward, fmax(0, distance - WALLS_MARGIN));
        if (distance > close || walls_block(grid->walls, (Segment){position, short_of_it}))
            continue;
        march->field[node] = (FieldNode){(float)distance, (float)toward.x, (float)toward.y};
        march->settled[node] = true;
    }
    for (int node = 0; node < count; node++)
        if (march->settled[node]) spread(march, node, true);
}

const FieldNode *field_march(const FieldGrid *grid, const Region *exit, double clearance,
                             Arena *arena) {
    int count = grid->columns * grid->rows;
    March march = {grid, clearance, ARENA_NEW(arena, FieldNode, count),
                   .settled = NEW(bool, count)};
    settle_exit(&march, exit);
    while (march.heap_count > 0) {
        int node = heap_pop(&march);
        if (march.settled[node]) continue;
        march.settled[node] = true;
        spread(&march, node, false);
    }
    free(march.settled);
    free(march.heap);
    return march.field;
}

static bool in_sight(const FieldGrid *grid, int node, Vec2 point) {
    Segment sight = {point, node_position(grid, node)};
    return grid->clearances[node] > vec2_distance(sight.from, sight.to) ||
           !walls_block(grid->walls, sight);
}

/* In a corner too sharp to hold a node: toward the nearest one in sight, or else off the walls. */
static Way way_out_of_corner(const FieldGrid *grid, const FieldNode *field, Vec2 point, int column,
                             int row) {
    Way way = {{0, 0}, INFINITY};
    double nearest = WALLS_REACH;
    for (int y = row - SEARCHED_CELLS; y <= row + SEARCHED_CELLS; y++) {
        for (int x = column - SEARCHED_CELLS; x <= column + SEARCHED_CELLS; x++) {
            int node = y * grid->columns + x;
            if (x < 0 || x >= grid->columns || y < 0 || y >= grid->rows) continue;
            if (isinf(field[node].distance)) continue;
            Vec2 offset = vec2_sub(node_position(grid, node), point);
            if (vec2_length(offset) >= nearest || !in_sight(grid, node, point)) continue;
            nearest = vec2_length(offset);
            way = (Way){vec2_unit(offset), field[node].distance + nearest};
        }
    }
    if (isfinite(way.distance)) return way;
    NearWalls near;
    walls_near(grid->walls, point, grid->cell, &near);
    for (int i = 0; i < near.face_count; i++)
        way.direction = vec2_add(way.direction, near.faces[i].normal);
    way.direction = vec2_unit(way.direction);
    return way;
}

/* Beside a wall, only the nodes in sight count. */
static Way way_beside_wall(const FieldGrid *grid, const FieldNode *field, Vec2 point, int first,
                           const float weights[4]) {
    Way way = {{0, 0}, 0};
    double total = 0;
    for (int i = 0; i < 4; i++) {
        int node = first + i / 2 * grid->columns + i % 2;
        FieldNode entry = field[node];
        if (isinf(entry.distance) || !in_sight(grid, node, point)) continue;
        way.direction = vec2_add_scaled(way.direction, (Vec2){entry.x, entry.y}, weights[i]);
        way.distance += weights[i] * entry.distance;
        total += weights[i];
    }
    if (total > 0) return (Way){vec2_unit(way.direction), way.distance / total};
    return way_out_of_corner(grid, field, point, first % grid->columns, first / grid->columns);
}

Way field_way(const FieldGrid *grid, const FieldNode *field, Vec2 point) {
    double across = (point.x - grid->origin.x) * grid->per_metre;
    double up = (point.y - grid->origin.y) * grid->per_metre;
    int column = (int)across, row = (int)up, first = row * grid->columns + column;
    float x = (float)(across - column), y = (float)(up - row);
    const float w[4] = {(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y};
    const FieldNode *low = &field[first], *high = low + grid->columns;
    float distance = w[0] * low[0].distance + w[1] * low[1].distance + w[2] * high[0].distance +
                     w[3] * high[1].distance;
    if (!(grid->flags[first] & NODE_CLEAR_CELL) || !(distance < INFINITY))
        return way_beside_wall(grid, field, point, first, w);
    float way_x = w[0] * low[0].x + w[1] * low[1].x + w[2] * high[0].x + w[3] * high[1].x;
    float way_y = w[0] * low[0].y + w[1] * low[1].y + w[2] * high[0].y + w[3] * high[1].y;
    float scale = 1 / sqrtf(way_x * way_x + way_y * way_y + FLT_MIN);
    return (Way){{way_x * scale, way_y * scale}, distance};
}
