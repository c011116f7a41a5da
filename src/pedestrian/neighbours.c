#include "pedestrian/neighbours.h"

#include <float.h>
#include <stdlib.h>

static void reserve_columns(Neighbours *neighbours) {
    if (neighbours->people && neighbours->count <= neighbours->capacity) return;
    int capacity = neighbours->capacity = neighbours->count + neighbours->count / 2 + BLOCK_SIZE;
    for (int c = 0; c < COLUMN_COUNT; c++) {
        free(neighbours->columns[c]);
        neighbours->columns[c] = NEW(float, capacity + BLOCK_SIZE);
    }
    neighbours->bodies = memory_resize(neighbours->bodies, capacity, sizeof(FourFloats));
    neighbours->people = memory_resize(neighbours->people, capacity, sizeof(int));
}

void neighbours_free(Neighbours *neighbours) {
    for (int c = 0; c < COLUMN_COUNT; c++) free(neighbours->columns[c]);
    for (int axis = 0; axis < 3; axis++) free(neighbours->unsorted[axis]);
    free(neighbours->bodies);
    free(neighbours->people);
    free(neighbours->sources);
    grid_free(&neighbours->grid);
    *neighbours = (Neighbours){0};
}

static void grow_unsorted(Neighbours *neighbours) {
    int room = neighbours->unsorted_room = 2 * neighbours->unsorted_room + 64;
    for (int axis = 0; axis < 2; axis++)
        neighbours->unsorted[axis] = memory_resize(neighbours->unsorted[axis], room, sizeof(float));
    free(neighbours->unsorted[2]);
    neighbours->unsorted[2] = NEW(float, room);
    neighbours->sources = memory_resize(neighbours->sources, room, sizeof(int));
}

static inline void add_point(Neighbours *neighbours, int person, double x, double y) {
    if (neighbours->count == neighbours->unsorted_room) grow_unsorted(neighbours);
    neighbours->unsorted[0][neighbours->count] = (float)(x - neighbours->origin.x);
    neighbours->unsorted[1][neighbours->count] = (float)(y - neighbours->origin.y);
    neighbours->sources[neighbours->count++] = person;
}

static void fill_place(Neighbours *neighbours, int place, const Person *people) {
    int count = neighbours->own_count, point = neighbours->grid.order[place];
    const Person *person = &people[neighbours->sources[point]];
    float x = neighbours->unsorted[0][point], y = neighbours->unsorted[1][point];
    double shift = point < count ? 0 : x + neighbours->origin.x - person->position.x;
    float to_go = (float)(person->way.distance - shift * person->way.direction.x);
    Vec2 way = person->way.direction;
    if (person->target == NO_TARGET) {
        /* Nobody follows someone who is bound for a spot, or gives way to one who stands on it. */
        to_go = FLT_MAX;
        if (person->desired_speed < person->free_speed / 2) way = (Vec2){0, 0};
    }
    float *const *columns = neighbours->columns;
    columns[COLUMN_X][place] = x;
    columns[COLUMN_Y][place] = y;
    columns[COLUMN_VELOCITY_X][place] = (float)person->velocity.x;
    columns[COLUMN_VELOCITY_Y][place] = (float)person->velocity.y;
    columns[COLUMN_WAY_X][place] = (float)way.x;
    columns[COLUMN_WAY_Y][place] = (float)way.y;
    columns[COLUMN_TO_GO][place] = to_go;
    columns[COLUMN_TARGET][place] = person->target;
    columns[COLUMN_RADIUS][place] = person->radius;
    columns[COLUMN_STATE][place] = person->state;
    neighbours->bodies[place] = (FourFloats){x, y, person->radius, to_go};
    neighbours->people[place] = point < count ? neighbours->sources[point] : -1;
    neighbours->one_target &= person->target == people[neighbours->sources[0]].target;
}

static void add_copies(Neighbours *levels, const Site *site, const Person *person, int index,
                       float reach) {
    Vec2 at = person->position;
    const Level *level = &site->building.levels[person->level];
    for (int i = 0; i < level->opening_count; i++) {
        Segment edge = level->openings[i].edge;
        if (segment_distance(edge, at) < reach && segment_side(edge, at) >= 0)
            add_point(&levels[level->openings[i].to], index, at.x, at.y);
    }
    if (site->loop_length == 0) return;
    if (at.x < site->building.extent.low.x + reach)
        add_point(levels, index, at.x + site->loop_length, at.y);
    else if (at.x > site->building.extent.high.x - reach)
        add_point(levels, index, at.x - site->loop_length, at.y);
}

void neighbours_sort(Neighbours *levels, const Site *site, const Person *people, int count,
                     float reach) {
    const Building *building = &site->building;
    Neighbours *end = levels + building->level_count;
    for (Neighbours *level = levels; level < end; level++) {
        level->origin = vec2_scale(vec2_add(building->extent.low, building->extent.high), 0.5);
        level->count = 0;
        level->one_target = true;
    }
    for (int i = 0; i < count; i++)
        add_point(&levels[people[i].level], i, people[i].position.x, people[i].position.y);
    for (Neighbours *level = levels; level < end; level++) level->own_count = level->count;
    for (int i = 0; (site->loop_length > 0 || building->level_count > 1) && i < count; i++)
        add_copies(levels, site, &people[i], i, reach);
    for (Neighbours *level = levels; level < end; level++) {
        reserve_columns(level);
        grid_build(&level->grid, level->unsorted, level->count, reach);
        for (int place = 0; place < level->count; place++) fill_place(level, place, people);
    }
}
