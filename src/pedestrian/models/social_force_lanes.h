/* The forces between people, compiled once for each width of vector; see agents/lanes.h. Each lane
 * is a neighbour. Sums are always kept in BLOCK_SIZE lanes, so every width gives the same. */
#pragma once

#include "agents/lanes.h"
#include "pedestrian/models/social_force.h"

enum { PARTS = BLOCK_SIZE / LANES, SHORTLIST_SIZE = 128 };

#define SAME_SPOT 1e-5F /* m: two people this close are parted along x */
/* m: someone oncoming who is less far to the right than this is still passed on the right. */
#define KEEP_RIGHT 0.1F

typedef struct {
    float x, y, way_x, way_y, to_go, target, radius, strength, per_falloff, per_reach;
    const float *values;
    int place;
    const FourFloats *bodies;
    bool one_target;
} Walker;

/* Each screen's ends, relative to the person. */
typedef struct {
    float ends[MAX_NEAR_WALLS][4];
    int count;
} Screens;

typedef struct {
    Floats x, y, sidestep, oncoming, crowding, gap;
    Floats drag_xx, drag_xy, drag_yy;
    Mask touching;
} LaneSums;

/* From the person to each neighbour. */
typedef struct {
    Floats x, y, distance;
    Floats push; /* the repulsion, over the distance */
    Mask near, nearer_target;
} Offsets;

/* The places of those within reach. Listing them first leaves no lane idle in the expensive part.
 */
typedef struct {
    int32_t places[SHORTLIST_SIZE + 2 * BLOCK_SIZE];
    int count;
} NeighbourList;

/* Each member has one lane for each neighbour. */
typedef struct {
    Floats x, y, radius, to_go;
} Bodies;

/* Four loads and a transposition take a quarter of the work of gathering four columns. */
INLINED Bodies gather_bodies(const FourFloats *bodies, const int32_t *at) {
    Floats rows[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
#if LANES == 8
        rows[i] = _mm256_set_m128(bodies[at[i + 4]], bodies[at[i]]);
#define IN_EACH_FOUR(a, b, i, j, k, l) \
    __builtin_shufflevector(a, b, i, j, k, l, (i) + 4, (j) + 4, (k) + 4, (l) + 4)
#else
        rows[i] = bodies[at[i]];
#define IN_EACH_FOUR(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)
#endif
    Floats low = IN_EACH_FOUR(rows[0], rows[1], 0, LANES, 1, LANES + 1);
    Floats high = IN_EACH_FOUR(rows[0], rows[1], 2, LANES + 2, 3, LANES + 3);
    Floats next_low = IN_EACH_FOUR(rows[2], rows[3], 0, LANES, 1, LANES + 1);
    Floats next_high = IN_EACH_FOUR(rows[2], rows[3], 2, LANES + 2, 3, LANES + 3);
    return (Bodies){IN_EACH_FOUR(low, next_low, 0, 1, LANES, LANES + 1),
                    IN_EACH_FOUR(low, next_low, 2, 3, LANES + 2, LANES + 3),
                    IN_EACH_FOUR(high, next_high, 0, 1, LANES, LANES + 1),
                    IN_EACH_FOUR(high, next_high, 2, 3, LANES + 2, LANES + 3)};
}

/* Appends first + i for each bit i that is set, of the lowest four. */
INLINED int append_places(int32_t *places, int count, int first, unsigned bits) {
    typedef int32_t Places __attribute__((vector_size(4 * sizeof(int32_t))));
    static const Places set_bits[16] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    Places found = set_bits[bits % 16] + first;
    memcpy(places + count, &found, sizeof found);
    return count + counts[bits % 16];
}

/* Lists from `span->first` on until the list is full, and moves the span's start past those. */
INLINED void list_near(const Walker *self, float *const *columns, Span *span, NeighbourList *list) {
    const float *xs = columns[COLUMN_X], *ys = columns[COLUMN_Y];
    Floats own_x = splat(self->x), own_y = splat(self->y);
    Floats furthest = splat(self->values[FORCE_REACH] * self->values[FORCE_REACH]);
    int first = span->first, end = span->end, count = list->count;
    for (; first < end && count < SHORTLIST_SIZE; first += BLOCK_SIZE) {
        unsigned bits = 0;
        for (int lane = 0; lane < BLOCK_SIZE; lane += LANES) {
            Floats x = load(xs + first + lane) - own_x, y = load(ys + first + lane) - own_y;
            bits |= lane_bits(x * x + y * y < furthest) << lane;
        }
        bits &= (1U << (end - first < BLOCK_SIZE ? end - first : BLOCK_SIZE)) - 1;
        count = append_places(list->places, count, first, bits);
        count = append_places(list->places, count, first + 4, bits >> 4);
    }
    span->first = first;
    list->count = count;
}

/* Within 4e-6 of e^x, for x from -80 to LARGEST_EXPONENT; it stays level beyond.
 * With x log2(e) = n + f, for a whole n and |f| <= 1/2, e^x = 2^n 2^f. A polynomial gives 2^f, and
 * 2^n is made by writing n into the exponent bits of a float. */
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

INLINED void add_contact(const Walker *self, float *const *columns, const int32_t *at,
                         Floats overlap, Floats toward_x, Floats toward_y, LaneSums *sums) {
    Floats slip_x =
        gather(columns[COLUMN_VELOCITY_X], at) - columns[COLUMN_VELOCITY_X][self->place];
    Floats slip_y =
        gather(columns[COLUMN_VELOCITY_Y], at) - columns[COLUMN_VELOCITY_Y][self->place];
    Floats push = overlap * self->values[FORCE_STIFFNESS],
           drag = overlap * self->values[FORCE_FRICTION];
    Floats rub = drag * (slip_y * toward_x - slip_x * toward_y);
    sums->x -= push * toward_x + rub * toward_y;
    sums->y -= push * toward_y - rub * toward_x;
    sums->drag_xx += drag * toward_y * toward_y;
    sums->drag_xy -= drag * toward_x * toward_y;
    sums->drag_yy += drag * toward_x * toward_x;
}

INLINED void add_ahead(const Walker *self, float *const *columns, const int32_t *at, Offsets to,
                       Mask ahead, LaneSums *sums) {
    Floats left = to.y * self->way_x - to.x * self->way_y;
    Mask same_target =
        self->one_target ? ahead : gather(columns[COLUMN_TARGET], at) == self->target;
    Mask leads =
        ahead & same_target & to.nearer_target & (magnitude(left) < self->values[FORCE_GAP_WIDTH]);
    sums->gap = choose(leads & (to.distance < sums->gap), to.distance, sums->gap);
    Floats nearness = 1 - to.distance * self->per_reach;
    sums->crowding += keep(ahead, nearness);
    if (!any_lane(ahead & ~same_target)) return;
    float width = self->values[FORCE_SIDESTEP_WIDTH];

    Floats facing = -(gather(columns[COLUMN_WAY_X], at) * self->way_x +
                      gather(columns[COLUMN_WAY_Y], at) * self->way_y);
    Floats urge = facing * exponential(-to.distance / self->values[FORCE_SIDESTEP_DISTANCE] -
                                       left * left / (width * width));
    Mask oncoming = ahead & ~same_target & (facing > 0);
    sums->oncoming += keep(oncoming, facing * (1 - to.distance / self->values[FORCE_REACH]));
    sums->sidestep += keep(oncoming, choose(left < -KEEP_RIGHT, urge, -urge));
    Floats relief = keep(oncoming, to.push * facing * (1 - self->values[FORCE_ONCOMING_SHARE]));
    sums->x += relief * to.x;
    sums->y += relief * to.y;
}

INLINED void add_neighbours(const Walker *self, const Screens *screens, float *const *columns,
                            const int32_t *at, LaneSums *sums) {
    Mask places;
    memcpy(&places, at, sizeof places);
    Bodies bodies = gather_bodies(self->bodies, at);
    Offsets to = {bodies.x - self->x, bodies.y - self->y,
                  .nearer_target = bodies.to_go < self->to_go};
    Floats square = to.x * to.x + to.y * to.y;
    to.near = (places != self->place) & ~behind_screens(screens, to.x, to.y);

    Mask on_the_spot = square < SAME_SPOT * SAME_SPOT;
    to.x = choose(on_the_spot, choose(places > self->place, splat(SAME_SPOT), splat(-SAME_SPOT)),
                  to.x);
    to.distance = choose(on_the_spot, splat(SAME_SPOT), root(square));
    Floats inverse = 1 / to.distance, toward_x = to.x * inverse, toward_y = to.y * inverse;
    Floats overlap = bodies.radius + self->radius - to.distance;
    Floats cosine = toward_x * self->way_x + toward_y * self->way_y;
    float rear = self->values[FORCE_REAR_WEIGHT], strength = self->strength;
    Floats weight = strength * (1 + rear) / 2 + strength * (1 - rear) / 2 * cosine;
    Floats repulsion = keep(to.near, weight * exponential(overlap * self->per_falloff));
    to.push = repulsion * inverse;
    sums->x -= repulsion * toward_x;
    sums->y -= repulsion * toward_y;

    Mask touching = to.near & (overlap > 0);
    sums->touching |= touching;
    if (any_lane(touching))
        add_contact(self, columns, at, keep(touching, overlap), toward_x, toward_y, sums);
    add_ahead(self, columns, at, to, to.near & (cosine > 0), sums);
}

/* Of BLOCK_SIZE lanes, of which `high` has the upper half if the vectors are narrow. */
INLINED float total(Floats low, Floats high) {
    float lanes[BLOCK_SIZE];
    store(lanes + BLOCK_SIZE - LANES, high);
    store(lanes, low);
    return ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) +
           ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]));
}

INLINED ForceSums totals(const Walker *self, const LaneSums *low, const LaneSums *high) {
    ForceSums sums = {.force = {total(low->x, high->x), total(low->y, high->y)},
                      .crowding = total(low->crowding, high->crowding),
                      .touching = any_lane(low->touching | high->touching)};
    if (!self->one_target) {
        float sidestep = total(low->sidestep, high->sidestep) * self->values[FORCE_SIDESTEP];
        sums.force = vec2_add_scaled(sums.force, (Vec2){-self->way_y, self->way_x}, sidestep);
        sums.oncoming = total(low->oncoming, high->oncoming);
    }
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

INLINED ForceSums sum_forces(const Person *person, float strength, const Surroundings *around) {
    float *const *columns = around->neighbours->columns;
    int place = around->place;
    const Walker self = {columns[COLUMN_X][place],
                         columns[COLUMN_Y][place],
                         columns[COLUMN_WAY_X][place],
                         columns[COLUMN_WAY_Y][place],
                         columns[COLUMN_TO_GO][place],
                         columns[COLUMN_TARGET][place],
                         person->radius,
                         strength,
                         1 / person->values[FORCE_FALLOFF],
                         1 / person->values[FORCE_REACH],
                         person->values,
                         place,
                         around->neighbours->bodies,
                         around->neighbours->one_target};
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
    NeighbourList list;
    for (int s = 0; s < span_count;) {
        for (list.count = 0; s < span_count && list.count < SHORTLIST_SIZE;) {
            list_near(&self, columns, &spans[s], &list);
            s += spans[s].first >= spans[s].end;
        }
        for (int i = 0; i < BLOCK_SIZE; i++) list.places[list.count + i] = place;
        for (int i = 0; i < list.count; i += BLOCK_SIZE) {
            add_neighbours(&self, &screens, columns, list.places + i, &low);
            if (PARTS > 1) add_neighbours(&self, &screens, columns, list.places + i + LANES, &high);
        }
    }
    return totals(&self, &low, PARTS > 1 ? &high : &low);
}
