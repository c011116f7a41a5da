/* A column of walkers, whose flow, density and speed are known exactly. */
#include "analysis/crowd_flow.h"
#include "testing.h"

/* One sets out from x = 0 every half second, at 2 m/s along y = 1.25, and leaves at x = 10. */
enum { WALKERS = 40, TICKS_A_SECOND = 20 };
static const double headway = 0.5, speed = 2, length = 10;

typedef struct {
    Trial trial;
    int tick;
    double height;
    Shape shapes[WALKERS];
} WalkerColumn;

static bool step(Trial *trial) {
    return ++((WalkerColumn *)trial)->tick <= 25 * TICKS_A_SECOND;
}

static void observe(Trial *trial, Frame *frame) {
    WalkerColumn *column = (WalkerColumn *)trial;
    *frame = (Frame){.time = (double)column->tick / TICKS_A_SECOND, .shapes = column->shapes};
    for (int id = 0; id < WALKERS; id++) {
        const double x = speed * (frame->time - id * headway) + 0.01;
        if (x < 0 || x > length) continue;
        column->shapes[frame->shape_count++] =
            (Shape){id, .form = FORM_PERSON, .position = {x, 1.25, column->height},
                    .velocity = {speed, 0, 0}};
    }
}

#define RECTANGLE(x0, y0, x1, y1, z) \
    ((const Vec3[]){{x0, y0, z}, {x1, y0, z}, {x1, y1, z}, {x0, y1, z}, {x0, y0, z}})

TEST(a_column_of_walkers_gives_its_own_figures_on_its_own_storey) {
    static const TrialOps ops = {.step = step, .observe = observe};
    static const char *const names[] = {NULL,   NULL,   "upper", "lower", "beside",
                                        "hall", "hall", NULL,    NULL};
    const Scenery *scenery = (const Scenery[]){
        {SCENERY_FLOOR, RECTANGLE(0, 0, 10, 4, 3), 5, 0},
        {SCENERY_FLOOR, RECTANGLE(0, 0, 10, 4, 0), 5, 0},
        {SCENERY_LINE, (const Vec3[]){{5, 0, 3}, {5, 4, 3}}, 2, 0},
        {SCENERY_LINE, (const Vec3[]){{5, 0, 0}, {5, 4, 0}}, 2, 0},
        {SCENERY_LINE, (const Vec3[]){{5, 2, 3}, {5, 4, 3}}, 2, 0},
        {SCENERY_AREA, RECTANGLE(2, 0, 6, 4, 3), 5, 0},
        {SCENERY_AREA, RECTANGLE(3, 2, 5, 3, 3), 5, 0}, /* a hole */
        {SCENERY_EXIT, RECTANGLE(0, 3, 1, 4, 3), 5, 0},
        {SCENERY_EXIT, RECTANGLE(10, 0, 11, 4, 3), 5, 0},
    };
    WalkerColumn column = {{&ops,
                            {.medium = MEDIUM_FLOOR,
                             .form = FORM_PERSON,
                             .tick = 1.0 / TICKS_A_SECOND,
                             .scenery = scenery,
                             .scenery_names = names,
                             .scenery_count = COUNT_OF(names)}},
                           .height = 3};
    CrowdFlow flow;
    crowd_flow_measure(&column.trial, 1000, &(double){INFINITY}, &flow);
    require(flow.gauge_count == 6 && flow.whole);
    static const int counts[] = {WALKERS, 0, 0, 0, 0, WALKERS};
    for (int g = 0; g < flow.gauge_count; g++)
        require(flow.gauges[g].crossings.size == counts[g] * sizeof(FlowCrossing));
    assert_string_equal(flow.gauges[5].name, "exit 2");

    const FlowCrossing *crossings = (const void *)flow.gauges[0].crossings.data;
    for (int i = 0; i < WALKERS; i++) {
        assert_near(crossings[i].time, i * headway + 4.99 / speed, 1e-9);
        assert_true(crossings[i].person == i && crossings[i].direction == 1);
    }

    require(flow.gauges[3].samples.size > 10 * sizeof(FlowSample));
    const FlowSample steady = ((const FlowSample *)(const void *)flow.gauges[3].samples.data)[10];
    assert_near(steady.density, 4.0 / (16 - 2), 1e-9);
    assert_near(steady.speed, speed, 1e-9);

    /* Each spends a quarter of a second in each cell of the third row, upstairs. */
    const DensityMap *map = &flow.map;
    require(map->columns == 22 && map->rows == 8 && map->storeys.count == 2);
    const double occupied = (double)map->frames / TICKS_A_SECOND;
    assert_near(occupied, (WALKERS - 1) * headway + length / speed, 0.06);
    assert_near(density_map_at(map, (8 + 2) * 22 + 7), WALKERS * 0.25 / occupied / 0.25, 1e-9);
    assert_near(density_map_at(map, 2 * 22 + 7), 0, 0);
    crowd_flow_free(&flow);

    column.tick = 0;
    crowd_flow_measure(&column.trial, 20, &(double){100}, &flow);
    assert_true(!flow.whole && flow.map.columns * flow.map.rows <= 10);
    crowd_flow_free(&flow);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_of_walkers_gives_its_own_figures_on_its_own_storey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
