/* The grid finds what brute force finds. */
#include "agents/grid.h"
#include "base/memory.h"
#include "base/random.h"
#include "testing.h"

enum { COUNT = 900 };

typedef struct {
    float columns[3][COUNT];
} Points;

static Points scatter(float spread, float far, int dimensions) {
    Points points = {0};
    Random random = random_stream(1, "grid", 0, 0);
    float cluster[3] = {0};
    for (int i = 0; i < COUNT; i++)
        for (int axis = 0; axis < dimensions; axis++) {
            if (i % 30 == 0) cluster[axis] = (float)random_between(&random, -far, far);
            points.columns[axis][i] = cluster[axis] + (float)random_between(&random, 0, spread);
        }
    return points;
}

static bool within(const Points *points, const float at[3], int j, float reach) {
    float square = 0;
    for (int axis = 0; axis < 3; axis++) square += powf(points->columns[axis][j] - at[axis], 2);
    return square <= reach * reach;
}

/* Returns the mean number of candidates of a query. */
static double compare_with_brute_force(Points points, float cell, float reach) {
    Grid grid = {0};
    grid_build(&grid, (float *[]){points.columns[0], points.columns[1], points.columns[2]}, COUNT,
               cell);
    int candidates = 0, queries = 0;
    for (int i = 0; i < COUNT; i += 7, queries++) {
        /* Every other query is from beside a point, which may be outside the grid. */
        float at[3] = {points.columns[0][i] - (float)(i % 2) * reach / 2, points.columns[1][i],
                       points.columns[2][i] + (float)(i % 2) * reach / 2};
        int seen[COUNT] = {0};
        Span spans[GRID_MAX_SPANS];
        for (int s = 0, count = grid_spans(&grid, at, at, reach, spans); s < count; s++)
            for (int k = spans[s].first; k < spans[s].end; k++, candidates++) seen[grid.order[k]]++;
        for (int j = 0; j < COUNT; j++)
            require(seen[j] <= 1 && seen[j] >= within(&points, at, j, reach));
    }
    grid_free(&grid);
    return (double)candidates / queries;
}

TEST(evenly_spread_points_give_few_candidates) {
    assert_true(compare_with_brute_force(scatter(40, 0, 3), 5, 5) < 60);
    assert_true(compare_with_brute_force(scatter(100, 0, 2), 5, 5) < 30);
}

TEST(far_flung_clusters_wrap_and_still_give_few_candidates) {
    assert_true(compare_with_brute_force(scatter(10, 1e3F, 3), 5, 5) < 100);
    assert_true(compare_with_brute_force(scatter(10, 1e6F, 2), 5, 5) < 100);
}

TEST(any_reach_suits_any_cell) {
    const float reaches[] = {0, 0.1F, 12, 30, 1e4F, INFINITY};
    for (int i = 0; i < COUNT_OF(reaches) - 1; i++) {
        compare_with_brute_force(scatter(40, 0, 3), 2, reaches[i]);
        compare_with_brute_force(scatter(10, 300, 3), 1e-3F, reaches[i]);
        compare_with_brute_force(scatter(40, 0, 1), reaches[i + 1], 3);
    }
}

TEST(coincident_points_are_all_found) {
    assert_near(compare_with_brute_force(scatter(0, 0, 3), 5, 5), COUNT, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(evenly_spread_points_give_few_candidates),
        cmocka_unit_test(far_flung_clusters_wrap_and_still_give_few_candidates),
        cmocka_unit_test(any_reach_suits_any_cell),
        cmocka_unit_test(coincident_points_are_all_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
