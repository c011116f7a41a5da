#include "pedestrian/neighbours.h"

#include <stdlib.h>

static void reserve(Neighbours *neighbours, int count) {
    if (neighbours->people && count <= neighbours->capacity) return;
    neighbours_free(neighbours);
    int capacity = neighbours->capacity = count + count / 2 + BLOCK_SIZE;
    for (int c = 0; c < COLUMN_COUNT; c++)
        neighbours->columns[c] = NEW(float, capacity + BLOCK_SIZE);
    for (int axis = 0; axis < 3; axis++) neighbours->unsorted[axis] = NEW(float, capacity);
    neighbours->bodies = NEW(FourFloats, capacity);
    neighbours->people = NEW(int, capacity);
    neighbours->sources = NEW(int, capacity);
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

static void add_point(Neighbours *neighbours, int person, double x, double y) {
    neighbours->unsorted[0][neighbours->count] = (float)(x - neighbours->origin.x);
    neighbours->unsorted[1][neighbours->count] = (float)(y - neighbours->origin.y);
    neighbours->sources[neighbours->count++] = person;
}

static void fill_place(Neighbours *neighbours, int place, const Person *people, int count) {
    int point = neighbours->grid.order[place];
    const Person *person = &people[neighbours->sources[point]];
    float x = neighbours->unsorted[0][point], y = neighbours->unsorted[1][point];
    double shift = point < count ? 0 : x + neighbours->origin.x - person->position.x;
    float to_go = (float)(person->way.distance - shift * person->way.direction.x);
    float *const *columns = neighbours->columns;
    columns[COLUMN_X][place] = x;
    columns[COLUMN_Y][place] = y;
    columns[COLUMN_VELOCITY_X][place] = (float)person->velocity.x;
    columns[COLUMN_VELOCITY_Y][place] = (float)person->velocity.y;
    columns[COLUMN_WAY_X][place] = (float)person->way.direction.x;
    columns[COLUMN_WAY_Y][place] = (float)person->way.direction.y;
    columns[COLUMN_TO_GO][place] = to_go;
    columns[COLUMN_TARGET][place] = person->target;
    columns[COLUMN_RADIUS][place] = person->radius;
    columns[COLUMN_STATE][place] = person->state;
    neighbours->bodies[place] = (FourFloats){x, y, person->radius, to_go};
    neighbours->people[place] = point < count ? point : -1;
    neighbours->one_target &= person->target == people[0].target;
}

void neighbours_sort(Neighbours *neighbours, const Person *people, int count, Rect floor,
                     double loop, float reach) {
    reserve(neighbours, loop > 0 ? 2 * count : count);
    neighbours->origin = vec2_scale(vec2_add(floor.low, floor.high), 0.5);
    neighbours->count = 0;
    neighbours->one_target = true;
    for (int i = 0; i < count; i++)
        add_point(neighbours, i, people[i].position.x, people[i].position.y);
    for (int i = 0; loop > 0 && i < count; i++) {
        Vec2 at = people[i].position;
        if (at.x < floor.low.x + reach)
            add_point(neighbours, i, at.x + loop, at.y);
        else if (at.x > floor.high.x - reach)
            add_point(neighbours, i, at.x - loop, at.y);
    }
    grid_build(&neighbours->grid, neighbours->unsorted, neighbours->count, reach);
    for (int place = 0; place < neighbours->count; place++)
        fill_place(neighbours, place, people, count);
}
