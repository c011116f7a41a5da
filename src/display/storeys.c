#include "display/storeys.h"

#include <stdlib.h>
#include <string.h>

#include "display/extent.h"

static const double SAME_HEIGHT = 1e-3; /* m; stored tracks are rounded */
static const double HEAD_ROOM = 2.2; /* m between one floor and the next, as the camera sees them */
static const double LARGEST_LANDING = 0.1; /* of the largest level above it, and of that below */
static const double PERSPECTIVE = 1.15;    /* the lower floors are seen at a steeper angle */

Storeys storeys_with_landings(const Stage *stage) {
    Storeys storeys = {0};
    for (int i = 0; i < stage->scenery_count && storeys.count < MOST_STOREYS; i++) {
        if (stage->scenery[i].kind != SCENERY_FLOOR) continue;
        double height = stage->scenery[i].points[0].z, *heights = storeys.heights;
        int place = 0;
        while (place < storeys.count && heights[place] < height - SAME_HEIGHT) place++;
        if (place < storeys.count && heights[place] <= height + SAME_HEIGHT) continue;
        memmove(heights + place + 1, heights + place,
                (size_t)(storeys.count++ - place) * sizeof height);
        heights[place] = height;
    }
    return storeys;
}

int storeys_nearest(const Storeys *storeys, double height) {
    int index = 0;
    while (index + 1 < storeys->count &&
           height > (storeys->heights[index] + storeys->heights[index + 1]) / 2)
        index++;
    return index;
}

Storeys storeys_of(const Stage *stage) {
    Storeys all = storeys_with_landings(stage);
    if (all.count < 3) return all;
    double areas[MOST_STOREYS] = {0}, largest_below = 0;
    for (const Scenery *ring = stage->scenery; ring < stage->scenery + stage->scenery_count; ring++)
        if (ring->kind == SCENERY_FLOOR)
            areas[storeys_nearest(&all, ring->points[0].z)] += fabs(scenery_signed_area(ring));
    Storeys storeys = {0};
    for (int i = 0; i < all.count; i++) {
        double largest_above = 0;
        for (int k = i + 1; k < all.count; k++) largest_above = fmax(largest_above, areas[k]);
        if (areas[i] >= LARGEST_LANDING * fmin(largest_below, largest_above))
            storeys.heights[storeys.count++] = all.heights[i];
        largest_below = fmax(largest_below, areas[i]);
    }
    return storeys;
}

bool storeys_are_stacked(const Stage *stage) {
    for (int i = 0; i < stage->scenery_count; i++) {
        const Scenery *one = &stage->scenery[i];
        for (int j = 0; j < i && one->kind == SCENERY_FLOOR; j++) {
            const Scenery *other = &stage->scenery[j];
            if (other->kind != SCENERY_FLOOR ||
                fabs(one->points[0].z - other->points[0].z) <= SAME_HEIGHT)
                continue;
            Vec3 low[2], high[2];
            scenery_corners(one, &low[0], &high[0]);
            scenery_corners(other, &low[1], &high[1]);
            Vec3 shared = vec3_sub(vec3_least(high[0], high[1]), vec3_most(low[0], low[1]));
            if (shared.x > 0 && shared.y > 0) return true;
        }
    }
    return false;
}

typedef struct {
    Trial trial;
    Trial *inner;
    Storeys storeys;
    int only;   /* an index; -1 for all */
    double gap; /* m between storeys that are pulled apart; 0 if they keep their heights */
    Buffer shapes;
    Arena arena;
} ArrangedTrial;

/* Between two storeys, as on a stair, it is in proportion. */
static double shown_height(const ArrangedTrial *arranged, double height) {
    const double *heights = arranged->storeys.heights;
    if (arranged->only >= 0) return height - heights[arranged->only];
    if (arranged->gap == 0) return height - heights[0];
    int below = 0;
    while (below + 2 < arranged->storeys.count && height > heights[below + 1]) below++;
    return arranged->gap *
           (below + (height - heights[below]) / (heights[below + 1] - heights[below]));
}

/* With one storey, its stairs and the people on them are shown too. */
static bool is_shown(const ArrangedTrial *arranged, double height) {
    const double *heights = arranged->storeys.heights;
    int only = arranged->only;
    return only < 0 ||
           ((only == 0 || height > heights[only - 1] + SAME_HEIGHT) &&
            (only + 1 == arranged->storeys.count || height < heights[only + 1] - SAME_HEIGHT));
}

static bool step(Trial *trial) {
    Trial *inner = ((ArrangedTrial *)trial)->inner;
    return inner->ops->step(inner);
}

static void observe(Trial *trial, Frame *frame) {
    ArrangedTrial *arranged = (ArrangedTrial *)trial;
    arranged->inner->ops->observe(arranged->inner, frame);
    buffer_truncate(&arranged->shapes, 0);
    for (int i = 0; i < frame->shape_count; i++) {
        Shape shape = frame->shapes[i];
        if (!is_shown(arranged, shape.position.z)) continue;
        shape.position.z = shown_height(arranged, shape.position.z);
        buffer_append(&arranged->shapes, &shape, sizeof shape);
    }
    frame->shapes = (const void *)arranged->shapes.data;
    frame->shape_count = (int)(arranged->shapes.size / sizeof(Shape));
}

static void close_arranged(Trial *trial, Score *outcome) {
    ArrangedTrial *arranged = (ArrangedTrial *)trial;
    arranged->inner->ops->close(arranged->inner, outcome);
    buffer_free(&arranged->shapes);
    arena_free(&arranged->arena);
    free(arranged);
}

/* The camera looks across the plan's shorter side. */
static double gap_for(const Stage *stage) {
    Vec3 low, high;
    scenery_box(stage, &low, &high);
    double depth = fmin(high.x - low.x, high.y - low.y);
    return PERSPECTIVE * depth * tan(radians(STACKED_PITCH)) + HEAD_ROOM;
}

static void arrange_scenery(ArrangedTrial *arranged) {
    const Stage *whole = &arranged->inner->stage;
    Scenery *scenery = ARENA_NEW(&arranged->arena, Scenery, whole->scenery_count);
    const char **names = ARENA_NEW(&arranged->arena, const char *, whole->scenery_count);
    int count = 0;
    for (int i = 0; i < whole->scenery_count; i++) {
        Scenery item = whole->scenery[i];
        Vec3 *points = ARENA_NEW(&arranged->arena, Vec3, item.point_count + 4);
        bool shown = false;
        for (int k = 0; k < item.point_count; k++) {
            shown |= is_shown(arranged, item.points[k].z);
            points[k] =
                vec3(item.points[k].x, item.points[k].y, shown_height(arranged, item.points[k].z));
        }
        if (!shown) continue;
        item.points = points;
        names[count] = stage_scenery_name(whole, i);
        scenery[count++] = item;
    }
    Stage *stage = &arranged->trial.stage;
    stage->scenery = scenery;
    stage->scenery_names = names;
    stage->scenery_count = count;
}

Trial *storeys_arrange(Trial *trial, int only) {
    static const TrialOps OPS = {.step = step, .observe = observe, .close = close_arranged};
    Storeys storeys = storeys_of(&trial->stage);
    if (storeys.count == 0 || (storeys.count == 1 && storeys.heights[0] == 0)) return trial;
    ArrangedTrial *arranged = NEW(ArrangedTrial, 1);
    *arranged =
        (ArrangedTrial){{&OPS, trial->stage},
                        trial,
                        storeys,
                        .only = only <= storeys.count ? only - 1 : -1,
                        .gap = storeys_are_stacked(&trial->stage) ? gap_for(&trial->stage) : 0};
    arrange_scenery(arranged);
    return &arranged->trial;
}
