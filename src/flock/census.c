#include "flock/census.h"

#include <stdlib.h>

#include "base/memory.h"

#define REACH_GROWTH 3 /* each time that lone agents have to look further for a neighbour */

struct CensusEntry {
    float heading[3], speed, radius;
    float nearest; /* a squared distance */
    int parent;    /* in the union-find forest of sub-flocks */
    bool counted, overlaps;
};

void census_clear(FlockCensus *census, int capacity) {
    census->count = 0;
    if (capacity <= census->capacity) return;
    census->capacity = capacity;
    census->entries = memory_resize(census->entries, capacity, sizeof(CensusEntry));
    for (int axis = 0; axis < 3; axis++)
        census->position[axis] = memory_resize(census->position[axis], capacity, sizeof(float));
}

void census_add(FlockCensus *census, CensusAgent agent) {
    int index = census->count++;
    CensusEntry *entry = &census->entries[index];
    *entry = (CensusEntry){.speed = (float)agent.speed,
                           .radius = (float)agent.radius,
                           .nearest = INFINITY,
                           .parent = index,
                           .counted = agent.counted};
    for (int axis = 0; axis < 3; axis++) {
        census->position[axis][index] = (float)vec3_at(agent.position, axis);
        entry->heading[axis] = (float)vec3_at(agent.heading, axis);
    }
}

void census_free(FlockCensus *census) {
    free(census->entries);
    for (int axis = 0; axis < 3; axis++) free(census->position[axis]);
    grid_free(&census->grid);
    *census = (FlockCensus){0};
}

static Vec3 position_of(const FlockCensus *census, int i) {
    return vec3(census->position[0][i], census->position[1][i], census->position[2][i]);
}

static float square_distance(const FlockCensus *census, const float from[3], int j) {
    float x = census->position[0][j] - from[0], y = census->position[1][j] - from[1],
          z = census->position[2][j] - from[2];
    return x * x + y * y + z * z;
}

static int spans_about(const FlockCensus *census, int i, float reach, float at[3], Span *spans) {
    for (int axis = 0; axis < 3; axis++) at[axis] = census->position[axis][i];
    return grid_spans(&census->grid, at, at, reach, spans);
}

static int root_of(CensusEntry *entries, int i) {
    while (entries[i].parent != i) i = entries[i].parent = entries[entries[i].parent].parent;
    return i;
}

/* Meets every agent within reach that comes later in the grid's order. */
static void meet_later(FlockCensus *census, int place, float reach, float link) {
    CensusEntry *entries = census->entries;
    int i = census->grid.order[place], root = root_of(entries, i);
    CensusEntry *own = &entries[i];
    float at[3];
    Span spans[GRID_MAX_SPANS];
    for (int s = 0, count = spans_about(census, i, reach, at, spans); s < count; s++)
        for (int k = spans[s].first > place ? spans[s].first : place + 1; k < spans[s].end; k++) {
            int j = census->grid.order[k];
            CensusEntry *other = &entries[j];
            float square = square_distance(census, at, j), bodies = own->radius + other->radius;
            if (square < bodies * bodies) own->overlaps = other->overlaps = true;
            if (!own->counted || !other->counted) continue;
            own->nearest = square < own->nearest ? square : own->nearest;
            other->nearest = square < other->nearest ? square : other->nearest;
            if (other->parent != root && square <= link * link)
                other->parent = entries[root_of(entries, j)].parent = root;
        }
}

/* Returns how far it looked. */
static float meet_neighbours(FlockCensus *census, float link) {
    float reach = link;
    for (int i = 0; i < census->count; i++) {
        float width = 2 * census->entries[i].radius;
        reach = width > reach ? width : reach;
    }
    grid_build(&census->grid, census->position, census->count, reach);
    for (int place = 0; place < census->count; place++) meet_later(census, place, reach, link);
    return reach;
}

static void look_around(FlockCensus *census, int i, float reach) {
    CensusEntry *own = &census->entries[i];
    float at[3];
    Span spans[GRID_MAX_SPANS];
    for (int s = 0, count = spans_about(census, i, reach, at, spans); s < count; s++)
        for (int k = spans[s].first; k < spans[s].end; k++) {
            int j = census->grid.order[k];
            if (j != i && census->entries[j].counted)
                own->nearest = fminf(own->nearest, square_distance(census, at, j));
        }
}

/* A neighbour is certain to be the nearest only if it lies within the reach that was searched. */
static void find_far_neighbours(FlockCensus *census, float searched) {
    for (bool unsure = true; unsure && !grid_is_one_cell(&census->grid);) {
        float reach = searched * REACH_GROWTH;
        unsure = false;
        for (int i = 0; i < census->count; i++) {
            const CensusEntry *entry = &census->entries[i];
            if (!entry->counted || entry->nearest <= searched * searched) continue;
            if (!unsure) grid_build(&census->grid, census->position, census->count, reach);
            unsure = true;
            look_around(census, i, reach);
        }
        searched = reach;
    }
}

CensusResult census_take(FlockCensus *census, double link_distance) {
    int count = 0;
    Vec3 centre = {0};
    for (int i = 0; i < census->count; i++) {
        if (!census->entries[i].counted) continue;
        centre = vec3_add(centre, position_of(census, i));
        count++;
    }
    if (count == 0) return (CensusResult){NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    centre = vec3_scale(centre, 1.0 / count);
    float searched = meet_neighbours(census, (float)link_distance);
    if (count > 1) find_far_neighbours(census, searched);

    CensusResult sum = {0};
    Vec3 headings = {0}, turning = {0};
    for (int i = 0; i < census->count; i++) {
        const CensusEntry *entry = &census->entries[i];
        if (!entry->counted) continue;
        Vec3 heading = vec3(entry->heading[0], entry->heading[1], entry->heading[2]);
        Vec3 radius = vec3_sub(position_of(census, i), centre);
        headings = vec3_add(headings, heading);
        turning = vec3_add(turning, vec3_cross(vec3_unit(radius), heading));
        sum.nearest_neighbour += sqrtf(entry->nearest);
        sum.speed += entry->speed;
        sum.spread += vec3_dot(radius, radius);
        sum.collisions += entry->overlaps;
        sum.subflocks += entry->parent == i;
    }
    return (CensusResult){.polarisation = fmin(1, vec3_length(headings) / count),
                          .milling = fmin(1, vec3_length(turning) / count),
                          .nearest_neighbour = count > 1 ? sum.nearest_neighbour / count : NAN,
                          .speed = sum.speed / count,
                          .spread = sqrt(sum.spread / count),
                          .collisions = sum.collisions / count,
                          .subflocks = sum.subflocks};
}

void census_find_overlaps(FlockCensus *census) {
    meet_neighbours(census, 0);
}

bool census_overlaps(const FlockCensus *census, int index) {
    return census->entries[index].overlaps;
}
