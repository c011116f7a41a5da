/* CMA-ES and NSGA-II on problems whose answers are known. */
#include "unit/search/problems.h"

static const Parameter wide = {.low = -5, .high = 5, .untuned = -2}, unit = {.low = 0, .high = 1};

TEST(cma_es_learns_the_shape_of_a_thin_slanted_valley) {
    const Problem valley = {.costs = rotated_ellipsoid, .size = 10, .each = wide, .enough = 1e-6};
    assert_true(solve(&valley, "{method: cma-es, evaluations: 6000}", 1).cost <= 1e-6);
    assert_true(solve(&valley, "{method: ga, evaluations: 6000}", 1).cost > 1);
}

static void distance_from_seven(const double *x, int n, uint64_t seed, double costs[2]) {
    (void)seed;
    for (int i = 0; i < n; i++) costs[0] += pow(x[i] - 7.3, 2);
}

TEST(cma_es_reaches_an_optimum_on_the_bounds) {
    const Solution found = solve(&(Problem){.costs = distance_from_seven, .size = 4, .each = wide},
                                 "{method: cma-es, evaluations: 1500}", 2);
    for (int i = 0; i < 4; i++) assert_near(found.values[i], 5, 1e-6);
}

TEST(cma_es_mixes_whole_numbers_with_unrounded_ones) {
    const Problem mixed = {.costs = distance_from_seven,
                           .size = 8,
                           .each = {.low = 0, .high = 1000, .untuned = 900},
                           .whole = 4};
    for (uint64_t seed = 1; seed <= 3; seed++) {
        const Solution found = solve(&mixed, "{method: cma-es, evaluations: 4000}", seed);
        for (int i = 0; i < 8; i++) assert_near(found.values[i], i < 4 ? 7 : 7.3, 1e-4);
    }
}

TEST(restarts_get_cma_es_out_of_local_optima) {
    const Problem bumpy = {.costs = rastrigin, .size = 4, .each = wide, .enough = 1e-6};
    int stuck = 0;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        assert_true(solve(&bumpy, "{method: cma-es, evaluations: 100000}", seed).cost <= 1e-6);
        stuck +=
            solve(&bumpy, "{method: cma-es, evaluations: 20000, restarts: 0}", seed).cost > 0.9;
    }
    assert_true(stuck >= 2);
}

/* Noise of deviation 1 that no two points share, as in a chaotic simulation. */
static void noisy_bowl(const double *x, int n, uint64_t seed, double costs[2]) {
    Random random =
        random_stream(seed, "noise", bytes_hash((Bytes){(const void *)x, n * sizeof *x}), 0);
    costs[0] = random_normal(&random);
    for (int i = 0; i < n; i++) costs[0] += x[i] * x[i];
}

static double true_cost_under_noise(const char *yaml) {
    enum { SEEDS = 8 };
    double mean = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        const Solution found =
            solve(&(Problem){.costs = noisy_bowl, .size = 6, .each = wide}, yaml, seed);
        for (int i = 0; i < 6; i++) mean += found.values[i] * found.values[i] / SEEDS;
    }
    return mean;
}

TEST(under_noise_cma_es_gets_nearer_than_one_trial_can_tell) {
    assert_true(true_cost_under_noise("{method: cma-es, evaluations: 1500}") < 0.5);
}

TEST(nsga2_spreads_over_the_true_front) {
    const char *const yaml = "{method: nsga2, population: 60, evaluations: 6000, confirm: false,"
                             " objectives: {first: minimise, second: minimise}}";
    const double whole_front = 0.1 + 2.0 / 3 + 0.11; /* the area above 1 - sqrt(x) */
    const double found =
        solve(&(Problem){.costs = zdt1, .size = 10, .each = unit}, yaml, 1).hypervolume;
    assert_true(found > 0.98 * whole_front && found < whole_front);
}

TEST(a_budget_ends_the_search_with_the_generation_that_reaches_it) {
    const Problem problem = {.costs = rosenbrock, .size = 3, .each = wide};
    const char *const yaml = "{population: 10, evaluations: 1203, confirm: false}";
    assert_int_equal(solve(&problem, yaml, 1).evaluations, 10 + 150 * 8);
    const int64_t confirmed = solve(&problem, "{population: 10, evaluations: 100}", 1).evaluations;
    assert_in_range(confirmed, 100, 100 + 2 * 8);
    assert_int_equal(
        solve(&problem, "{population: 10, evaluations: 99, generations: 1, confirm: no}", 1)
            .evaluations,
        10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cma_es_learns_the_shape_of_a_thin_slanted_valley),
        cmocka_unit_test(cma_es_reaches_an_optimum_on_the_bounds),
        cmocka_unit_test(cma_es_mixes_whole_numbers_with_unrounded_ones),
        cmocka_unit_test(restarts_get_cma_es_out_of_local_optima),
        cmocka_unit_test(under_noise_cma_es_gets_nearer_than_one_trial_can_tell),
        cmocka_unit_test(nsga2_spreads_over_the_true_front),
        cmocka_unit_test(a_budget_ends_the_search_with_the_generation_that_reaches_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
