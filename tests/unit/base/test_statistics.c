/* The expected values are those of SciPy 1.10: mannwhitneyu, and bootstrap with the percentile
 * method and 400,000 resamples. */
#include "base/memory.h"
#include "base/random.h"
#include "base/statistics.h"
#include "testing.h"

#define SAMPLE(values) ((NumberSample){values, COUNT_OF(values)})

static const double five[] = {1.31, 1.52, 1.18, 1.77, 1.45},
                    six[] = {0.92, 1.21, 0.85, 1.02, 1.33, 0.78};
static const double tied[] = {1, 2, 2, 3, 3, 3, 4, 7}, also_tied[] = {2, 3, 4, 4, 5, 5, 6};
static const double twelve[] = {2.1, 3.4, 1.9, 5.6, 4.4, 3.3, 2.8, 4.9, 3.9, 6.1, 2.5, 4.1};
static const double eleven[] = {1.2, 2.7, 3.1, 0.4, 2.2, 1.8, 3.6, 2.9, 1.5, 4.6, 0.9};

TEST(tests_and_intervals_agree_with_scipy) {
    const struct {
        NumberSample first, second;
        double u, p, low, high;
    } cases[] = {{SAMPLE(five), SAMPLE(six), 27, 0.030303030303030304, 0.1, 0.8},
                 {SAMPLE(tied), SAMPLE(also_tied), 15.5, 0.15768338784575409, -3, 0.5},
                 {SAMPLE(twelve), SAMPLE(eleven), 104, 0.021001057890991107, 0, 2.9},
                 {SAMPLE(five), SAMPLE(eleven), 16, 0.22115384615384617, -1.72, 0.27}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const RankTest test = statistics_rank_test(cases[i].first, cases[i].second);
        const RankTest swapped = statistics_rank_test(cases[i].second, cases[i].first);
        assert_near(test.u, cases[i].u, 0);
        assert_near(test.p, cases[i].p, 1e-12);
        assert_near(swapped.p, test.p, 0);
        assert_near(swapped.effect + test.effect, 1, 1e-12);
        const ConfidenceInterval interval =
            statistics_bootstrap_difference(cases[i].first, cases[i].second, 0.95);
        const double slack = 0.03 * (cases[i].high - cases[i].low);
        assert_near(interval.low, cases[i].low, slack);
        assert_near(interval.high, cases[i].high, slack);
    }
}

TEST(equal_samples_do_not_differ_and_void_runs_rank_lowest) {
    static const double same[] = {-1, -1, -1}, failed[] = {-INFINITY, -INFINITY, -INFINITY};
    assert_near(statistics_rank_test(SAMPLE(same), SAMPLE(same)).p, 1, 0);
    assert_near(statistics_rank_test(SAMPLE(same), SAMPLE(same)).effect, 0.5, 0);
    assert_near(statistics_rank_test(SAMPLE(same), SAMPLE(failed)).effect, 1, 0);
    assert_true(statistics_median(SAMPLE(failed)) == -INFINITY);
    assert_near(statistics_least_p(3, 3), 0.1, 1e-15);
}

TEST(holms_correction_keeps_the_order) {
    double p[] = {0.04, 0.01, 0.03, 0.005, 0.6, 0.6};
    static const double wanted[] = {0.12, 0.05, 0.12, 0.03, 1, 1};
    statistics_holm(p, COUNT_OF(p));
    for (int i = 0; i < COUNT_OF(p); i++) assert_near(p[i], wanted[i], 1e-15);
}

TEST(groups_that_are_alike_are_told_apart_at_most_one_time_in_twenty) {
    enum { ROUNDS = 2000, RUNS = 10 };
    Random random = random_stream(1, "alike", 0, 0);
    int alarms = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double values[3][RUNS], p[3];
        for (int i = 0; i < 3 * RUNS; i++) values[i / RUNS][i % RUNS] = exp(random_normal(&random));
        for (int i = 0; i < 3; i++)
            p[i] = statistics_rank_test(SAMPLE(values[i]), SAMPLE(values[(i + 1) % 3])).p;
        statistics_holm(p, 3);
        alarms += fmin(fmin(p[0], p[1]), p[2]) < 0.05;
    }
    assert_in_range(alarms, ROUNDS / 100, ROUNDS / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tests_and_intervals_agree_with_scipy),
        cmocka_unit_test(equal_samples_do_not_differ_and_void_runs_rank_lowest),
        cmocka_unit_test(holms_correction_keeps_the_order),
        cmocka_unit_test(groups_that_are_alike_are_told_apart_at_most_one_time_in_twenty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
