/* The forces between people, compiled once for each width of vector; see crowd/lanes.h. Each lane
 * is a neighbour. Sums are always kept in NEIGHBOUR_BLOCK lanes, so every width gives the same. */
#pragma once

#include "crowd/lanes.h"
#include "crowd/pedestrian/social_force.h"

enum { PARTS = NEIGHBOUR_BLOCK / LANES };

#define SAME_SPOT 1e-5F /* m: two people this close are parted along x */
/* The sidestep falls off by e over this distance, and this far to either side. */
#define SIDESTEP_DISTANCE 1.0F
#define SIDESTEP_WIDTH 0.5F
/* m: someone oncoming who is less far to the right than this is still passed on the right. */
#define KEEP_RIGHT 0.1F

typedef struct {
    float x, y, way_x, way_y, to_go, exit, radius, per_falloff;
    const float *values;
    int place;
} Self;

/* Each screen's ends, relative to the person. */
typedef struct {
    float ends[MAX_NEAR_WALLS][4];
    int count;
} Screens;

typedef struct {
    Floats x, y, sidestep, gap;
    Floats drag_xx, drag_xy, drag_yy;
    Mask touching;
} LaneSums;

/* From the person to each neighbour. */
typedef struct {
    Floats x, y, distance;
    Mask near;
} Offsets;

INLINED Floats lesser(Floats a, Floats b) {
    return choose(a < b, a, b);
}

/* Within 4e-6 of e^x, for x from -80 to LARGEST_EXPONENT; it stays level beyond. */
INLINED Floats exponential(Floats x) {
    const float rounder = 12582912.0F; /* 1.5 * 2^23: adding it leaves a whole number */
    x = lesser(choose(x > -80.0F, x, splat(-80.0F)), splat(LARGEST_EXPONENT)) * (float)M_LOG2E;
    Floats shifted = x + rounder, f = x - (shifted - rounder), square = f * f;
    Floats power = (0.99999926F + 0.69312181F * f) +
                   square * ((0.24024745F + 0.05591786F * f) + square * 0.00957010F);
    return power * (Floats)(((Mask)shifted - (Mask)splat(rounder) + 127) << 23);
}

INLINED Mask behind_screens(const Screens *screens, Floats x, Floats y) {
    Mask hidden = {0};
    for (int i = 0; i < screens->count; i++) {
        const float *e = screens->ends[i];
        Mask across = (e[2] - e[0]) * (y - e[1]) - (e[3] - e[1]) * (x - e[0]) > 0;
        hidden |= across & ((x * e[1] - y * e[0]) * (x * e[3] - y * e[2]) <= 0);
    }
    return hidden;
}

INLINED void add_contact(const Self *self, float *const *columns, int first, Floats overlap,
                         Floats toward_x, Floats toward_y, LaneSums *sums) {
    Floats slip_x =
        load(columns[COLUMN_VELOCITY_X] + first) - columns[COLUMN_VELOCITY_X][self->place];
    Floats slip_y =
        load(columns[COLUMN_VELOCITY_Y] + first) - columns[COLUMN_VELOCITY_Y][self->place];
    Floats push = overlap * self->values[FORCE_STIFFNESS],
           drag = overlap * self->values[FORCE_FRICTION];
    Floats rub = drag * (slip_y * toward_x - slip_x * toward_y);
    sums->x -= push * toward_x + rub * toward_y;
    sums->y -= push * toward_y - rub * toward_x;
    sums->drag_xx += drag * toward_y * toward_y;
    sums->drag_xy -= drag * toward_x * toward_y;
    sums->drag_yy += drag * toward_x * toward_x;
}

INLINED void add_ahead(const Self *self, float *const *columns, int first, Offsets to, Mask ahead,
                       LaneSums *sums) {
    Floats left = to.y * self->way_x - to.x * self->way_y;
    Mask same_exit = load(columns[COLUMN_EXIT] + first) == self->exit;
    Mask leads = ahead & same_exit & (load(columns[COLUMN_TO_GO] + first) < self->to_go) &
                 (magnitude(left) < self->values[FORCE_GAP_WIDTH]);
    sums->gap = choose(leads & (to.distance < sums->gap), to.distance, sums->gap);
    if (!any_lane(ahead & ~same_exit)) return;

    Floats facing = -(load(columns[COLUMN_WAY_X] + first) * self->way_x +
                      load(columns[COLUMN_WAY_Y] + first) * self->way_y);
    Floats urge = facing * exponential(-to.distance / SIDESTEP_DISTANCE -
                                       left * left / (SIDESTEP_WIDTH * SIDESTEP_WIDTH));
    sums->sidestep +=
        keep(ahead & ~same_exit & (facing > 0), choose(left < -KEEP_RIGHT, urge, -urge));
}

INLINED void add_neighbours(const Self *self, const Screens *screens, float *const *columns,
                            int first, int end, LaneSums *sums) {
    static const int32_t lane_numbers[NEIGHBOUR_BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7};
    Mask places;
    memcpy(&places, lane_numbers, sizeof places);
    places += first;
    Offsets to = {load(columns[COLUMN_X] + first) - self->x,
                  .y = load(columns[COLUMN_Y] + first) - self->y};
    Floats square = to.x * to.x + to.y * to.y;
    float reach = self->values[FORCE_REACH];
    to.near = (square < reach * reach) & (places < end) & (places != self->place);
    if (!any_lane(to.near)) return;
    to.near &= ~behind_screens(screens, to.x, to.y);

    Mask on_the_spot = square < SAME_SPOT * SAME_SPOT;
    to.x = choose(on_the_spot, choose(places > self->place, splat(SAME_SPOT), splat(-SAME_SPOT)),
                  to.x);
    to.distance = choose(on_the_spot, splat(SAME_SPOT), root(square));
    Floats inverse = 1 / to.distance, toward_x = to.x * inverse, toward_y = to.y * inverse;
    Floats overlap = load(columns[COLUMN_RADIUS] + first) + self->radius - to.distance;
    Floats cosine = toward_x * self->way_x + toward_y * self->way_y;
    float rear = self->values[FORCE_REAR_WEIGHT], strength = self->values[FORCE_STRENGTH];
    Floats weight = strength * (1 + rear) / 2 + strength * (1 - rear) / 2 * cosine;
    Floats repulsion = keep(to.near, weight * exponential(overlap * self->per_falloff));
    sums->x -= repulsion * toward_x;
    sums->y -= repulsion * toward_y;

    Mask touching = to.near & (overlap > 0);
    sums->touching |= touching;
    if (any_lane(touching))
        add_contact(self, columns, first, keep(touching, overlap), toward_x, toward_y, sums);
    add_ahead(self, columns, first, to, to.near & (cosine > 0), sums);
}

/* Of NEIGHBOUR_BLOCK lanes, of which `high` has the upper half if the vectors are narrow. */
INLINED float total(Floats low, Floats high) {
    float lanes[NEIGHBOUR_BLOCK];
    store(lanes + NEIGHBOUR_BLOCK - LANES, high);
    store(lanes, low);
    return ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) +
           ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]));
}

INLINED ForceSums totals(const Self *self, const LaneSums *low, const LaneSums *high) {
    ForceSums sums = {.force = {total(low->x, high->x), total(low->y, high->y)},
                      .touching = any_lane(low->touching | high->touching)};
    float sidestep = total(low->sidestep, high->sidestep) * self->values[FORCE_SIDESTEP];
    sums.force = vec2_add_scaled(sums.force, (Vec2){-self->way_y, self->way_x}, sidestep);
    Floats gaps = lesser(low->gap, high->gap);
    float gap = INFINITY;
    for (int i = 0; i < LANES; i++) gap = gaps[i] < gap ? gaps[i] : gap;
    sums.gap = gap;
    if (!sums.touching) return sums;
    sums.drag_xx = total(low->drag_xx, high->drag_xx);
    sums.drag_xy = total(low->drag_xy, high->drag_xy);
    sums.drag_yy = total(low->drag_yy, high->drag_yy);
    return sums;
}

INLINED ForceSums sum_forces(const Person *person, const Surroundings *around) {
    float *const *columns = around->neighbours->columns;
    int place = around->place;
    const Self self = {columns[COLUMN_X][place],
                       columns[COLUMN_Y][place],
                       columns[COLUMN_WAY_X][place],
                       columns[COLUMN_WAY_Y][place],
                       columns[COLUMN_TO_GO][place],
                       columns[COLUMN_EXIT][place],
                       person->radius,
                       1 / person->values[FORCE_FALLOFF],
                       person->values,
                       place};
    Screens screens;
    for (screens.count = 0; screens.count < around->walls->screen_count; screens.count++) {
        Segment edge = around->walls->screens[screens.count]->edge;
        Vec2 from = vec2_sub(edge.from, person->position), to = vec2_sub(edge.to, person->position);
        const float ends[] = {(float)from.x, (float)from.y, (float)to.x, (float)to.y};
        memcpy(screens.ends[screens.count], ends, sizeof ends);
    }
    Span spans[GRID_MAX_SPANS];
    int span_count =
        neighbours_near(around->neighbours, person->position, person->values[FORCE_REACH], spans);
    LaneSums low = {.gap = splat(INFINITY)}, high = {.gap = splat(INFINITY)};
    for (int s = 0; s < span_count; s++) {
        for (int first = spans[s].first; first < spans[s].end; first += NEIGHBOUR_BLOCK) {
            add_neighbours(&self, &screens, columns, first, spans[s].end, &low);
            if (PARTS > 1)
                add_neighbours(&self, &screens, columns, first + LANES, spans[s].end, &high);
        }
    }
    return totals(&self, &low, PARTS > 1 ? &high : &low);
}
