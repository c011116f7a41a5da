#include "pedestrian/navigation.h"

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

double mesh_usual_cell(const Region *floor) {
    Vec2 size = extent_size(floor->extent);
    return clamp(sqrt(size.x * size.y / USUAL_NODES), finest_cell, coarsest_cell);
}

/* A rim of nodes lies off the plan, so that every node on it has four neighbours. */
static double nodes_across(double length, double cell) {
    return ceil(length / cell) + 3;
}

double mesh_node_count(const Region *floor, double cell) {
    Vec2 size = extent_size(floor->extent);
    return nodes_across(size.x, cell) * nodes_across(size.y, cell);
}

static Vec2 node_position(const Mesh *mesh, int node) {
    int row = node / mesh->columns, column = node % mesh->columns;
    return vec2_add_scaled(mesh->origin, (Vec2){column, row}, mesh->cell);
}

static bool can_join(const Mesh *mesh, int a, int b) {
    if (!(mesh->flags[b] & NODE_OPEN)) return false;
    return mesh->clearances[a] > mesh->cell ||
           !walls_block(mesh->walls, (Segment){node_position(mesh, a), node_position(mesh, b)});
}

Mesh mesh_of(const Walls *walls, double cell, Arena *arena) {
    Extent extent = walls->floor->extent;
    Mesh mesh = {walls,
                 vec2_sub(extent.low, (Vec2){cell / 2, cell / 2}),
                 cell,
                 1 / cell,
                 (int)nodes_across(extent_size(extent).x, cell),
                 .rows = (int)nodes_across(extent_size(extent).y, cell)};
    int count = mesh.columns * mesh.rows;
    mesh.flags = ARENA_NEW(arena, uint8_t, count);
    mesh.clearances = ARENA_NEW(arena, float, count);
    for (int node = 0; node < count; node++) {
        Vec2 position = node_position(&mesh, node);
        if (!region_contains(walls->floor, position)) continue;
        mesh.clearances[node] = (float)walls_clearance(walls, position, NAVIGATION_MAX_CLEARANCE);
        if (mesh.clearances[node] > WALLS_MARGIN) mesh.flags[node] = NODE_OPEN;
    }
    for (int node = 0; node < count; node++) {
        if (!(mesh.flags[node] & NODE_OPEN)) continue;
        if (can_join(&mesh, node, node + 1)) mesh.flags[node] |= NODE_EAST;
        if (can_join(&mesh, node, node + mesh.columns)) mesh.flags[node] |= NODE_NORTH;
        if (mesh.clearances[node] > M_SQRT2 * cell) mesh.flags[node] |= NODE_CLEAR_CELL;
    }
    return mesh;
}

typedef struct {
    float distance;
    int node;
} Candidate;

typedef struct {
    const Mesh *mesh;
    double clearance;
    Signpost *signposts;
    bool *settled;
    Candidate *heap;
    int heap_count, heap_room;
} March;

static void heap_push(March *march, Candidate candidate) {
    if (march->heap_count == march->heap_room) {
        march->heap_room = 2 * march->heap_room + 1024;
        march->heap = memory_resize(march->heap, march->heap_room, sizeof(Candidate));
    }
    int at = march->heap_count++;
    for (; at > 0 && march->heap[(at - 1) / 2].distance > candidate.distance; at = (at - 1) / 2)
        march->heap[at] = march->heap[(at - 1) / 2];
    march->heap[at] = candidate;
}

static int heap_pop(March *march) {
    Candidate *heap = march->heap, last = heap[--march->heap_count];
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
static int joined(const Mesh *mesh, int node, int side) {
    int stride = side < 2 ? 1 : mesh->columns, other = side % 2 ? node + stride : node - stride;
    int link = side < 2 ? NODE_EAST : NODE_NORTH;
    return mesh->flags[side % 2 ? node : other] & link ? other : -1;
}

/* Solves |gradient| = cost at a node, from the settled nodes round it. */
static void relax(March *march, int node) {
    double lowest[2] = {INFINITY, INFINITY}, sign[2] = {0, 0};
    for (int side = 0; side < 4; side++) {
        int other = joined(march->mesh, node, side);
        if (other < 0 || !march->settled[other]) continue;
        if (march->signposts[other].distance >= lowest[side / 2]) continue;
        lowest[side / 2] = march->signposts[other].distance;
        sign[side / 2] = side % 2 ? 1 : -1;
    }
    double nearness = fmax(0, 1 - march->mesh->clearances[node] / march->clearance);
    double cost = march->mesh->cell * (1 + wall_cost * nearness), gap = lowest[0] - lowest[1];
    double distance = fabs(gap) < cost
                          ? (lowest[0] + lowest[1] + sqrt(2 * cost * cost - gap * gap)) / 2
                          : fmin(lowest[0], lowest[1]) + cost;
    if (!(distance < march->signposts[node].distance)) return;
    Vec2 down = vec2_unit(
        (Vec2){sign[0] * fmax(0, distance - lowest[0]), sign[1] * fmax(0, distance - lowest[1])});
    march->signposts[node] = (Signpost){(float)distance, (float)down.x, (float)down.y};
    heap_push(march, (Candidate){(float)distance, node});
}

/* The front spreads into narrow places, but never out of one into the open. */
static void spread(March *march, int node, bool from_exit) {
    const Mesh *mesh = march->mesh;
    double roomy = fmax(finest_cell, (NAVIGATION_NARROWEST - mesh->cell) / 2);
    for (int side = 0; side < 4; side++) {
        int other = joined(mesh, node, side);
        if (other < 0 || march->settled[other]) continue;
        if (from_exit || mesh->clearances[node] >= roomy || mesh->clearances[other] < roomy)
            relax(march, other);
    }
}

/* Nodes in the exit or close before it point straight at it, however thin it is. */
static void settle_exit(March *march, const Region *exit) {
    const Mesh *mesh = march->mesh;
    double close = mesh->cell + NAVIGATION_NARROWEST / 2;
    int count = mesh->columns * mesh->rows;
    for (int node = 0; node < count; node++) {
        march->signposts[node].distance = INFINITY;
        Vec2 position = node_position(mesh, node);
        if (!(mesh->flags[node] & NODE_OPEN) || !extent_holds(exit->extent, position, close))
            continue;
        Vec2 offset = vec2_sub(region_nearest(exit, position), position),
             toward = vec2_unit(offset);
        double distance = vec2_length(offset);
        Vec2 short_of_it = vec2_add_scaled(position, toward, fmax(0, distance - WALLS_MARGIN));
        if (distance > close || walls_block(mesh->walls, (Segment){position, short_of_it}))
            continue;
        march->signposts[node] = (Signpost){(float)distance, (float)toward.x, (float)toward.y};
        march->settled[node] = true;
    }
    for (int node = 0; node < count; node++)
        if (march->settled[node]) spread(march, node, true);
}

const Signpost *mesh_signposts(const Mesh *mesh, const Region *exit, double clearance,
                               Arena *arena) {
    int count = mesh->columns * mesh->rows;
    March march = {mesh, clearance, ARENA_NEW(arena, Signpost, count), .settled = NEW(bool, count)};
    settle_exit(&march, exit);
    while (march.heap_count > 0) {
        int node = heap_pop(&march);
        if (march.settled[node]) continue;
        march.settled[node] = true;
        spread(&march, node, false);
    }
    free(march.settled);
    free(march.heap);
    return march.signposts;
}

static bool in_sight(const Mesh *mesh, int node, Vec2 point) {
    Segment sight = {point, node_position(mesh, node)};
    return mesh->clearances[node] > vec2_distance(sight.from, sight.to) ||
           !walls_block(mesh->walls, sight);
}

/* In a corner too sharp to hold a node: toward the nearest one in sight, or else off the walls. */
static Way way_out_of_corner(const Mesh *mesh, const Signpost *signposts, Vec2 point, int column,
                             int row) {
    Way way = {{0, 0}, INFINITY};
    double nearest = WALLS_REACH;
    for (int y = row - SEARCHED_CELLS; y <= row + SEARCHED_CELLS; y++) {
        for (int x = column - SEARCHED_CELLS; x <= column + SEARCHED_CELLS; x++) {
            int node = y * mesh->columns + x;
            if (x < 0 || x >= mesh->columns || y < 0 || y >= mesh->rows) continue;
            if (isinf(signposts[node].distance)) continue;
            Vec2 offset = vec2_sub(node_position(mesh, node), point);
            if (vec2_length(offset) >= nearest || !in_sight(mesh, node, point)) continue;
            nearest = vec2_length(offset);
            way = (Way){vec2_unit(offset), signposts[node].distance + nearest};
        }
    }
    if (isfinite(way.distance)) return way;
    NearWalls near;
    walls_near(mesh->walls, point, mesh->cell, &near);
    for (int i = 0; i < near.face_count; i++)
        way.direction = vec2_add(way.direction, near.faces[i].normal);
    way.direction = vec2_unit(way.direction);
    return way;
}

/* Beside a wall, only the nodes in sight count. */
static Way way_beside_wall(const Mesh *mesh, const Signpost *signposts, Vec2 point, int first,
                           const float weights[4]) {
    Way way = {{0, 0}, 0};
    double total = 0;
    for (int i = 0; i < 4; i++) {
        int node = first + i / 2 * mesh->columns + i % 2;
        Signpost signpost = signposts[node];
        if (isinf(signpost.distance) || !in_sight(mesh, node, point)) continue;
        way.direction = vec2_add_scaled(way.direction, (Vec2){signpost.x, signpost.y}, weights[i]);
        way.distance += weights[i] * signpost.distance;
        total += weights[i];
    }
    if (total > 0) return (Way){vec2_unit(way.direction), way.distance / total};
    return way_out_of_corner(mesh, signposts, point, first % mesh->columns, first / mesh->columns);
}

Way mesh_way(const Mesh *mesh, const Signpost *signposts, Vec2 point) {
    double across = (point.x - mesh->origin.x) * mesh->per_metre;
    double up = (point.y - mesh->origin.y) * mesh->per_metre;
    int column = (int)across, row = (int)up, first = row * mesh->columns + column;
    float x = (float)(across - column), y = (float)(up - row);
    const float w[4] = {(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y};
    const Signpost *low = &signposts[first], *high = low + mesh->columns;
    float distance = w[0] * low[0].distance + w[1] * low[1].distance + w[2] * high[0].distance +
                     w[3] * high[1].distance;
    if (!(mesh->flags[first] & NODE_CLEAR_CELL) || !(distance < INFINITY))
        return way_beside_wall(mesh, signposts, point, first, w);
    float way_x = w[0] * low[0].x + w[1] * low[1].x + w[2] * high[0].x + w[3] * high[1].x;
    float way_y = w[0] * low[0].y + w[1] * low[1].y + w[2] * high[0].y + w[3] * high[1].y;
    float scale = 1 / sqrtf(way_x * way_x + way_y * way_y + FLT_MIN);
    return (Way){{way_x * scale, way_y * scale}, distance};
}
