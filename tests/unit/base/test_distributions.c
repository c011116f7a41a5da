/* The three kinds of distribution that a setting may have. */
#include <math.h>

#include "base/numbers.h"
#include "base/settings.h"
#include "testing.h"

typedef struct {
    Distribution delay;
} Delayed;

static const Setting rows[] = {
    DISTRIBUTION_ROW(Delayed, delay, "{mean: 5, sd: 1}", "s", 0, 1000, "before moving"), {0}};

enum { DRAWS = 20000 };

static bool read_delay(const char *yaml, const char *assignment, Distribution *delay,
                       Error *error) {
    Document document;
    TRY(document_from_yaml(bytes_of_text(yaml), "test", &document, error));
    bool ok = (!assignment || settings_override(rows, &document, assignment, error)) &&
              settings_resolve(rows, &document, error);
    Delayed bound = {0};
    if (ok) settings_bind(rows, document.root, &bound, NULL);
    document_free(&document);
    *delay = bound.delay;
    return ok;
}

/* At 0, a half, one deviation above the middle, and 1. */
static void assert_quantiles(const char *yaml, const char *assignment, const double wanted[4]) {
    static double draws[DRAWS];
    Distribution delay;
    assert_ok(read_delay(yaml, assignment, &delay, &error));
    Random random = random_stream(1, "draws", 0, 0);
    for (int i = 0; i < DRAWS; i++) draws[i] = distribution_draw(&delay, &random);
    const double shares[] = {0, 0.5, 0.8413, 1};
    for (int i = 0; i < 4; i++)
        assert_near(numbers_quantile(draws, DRAWS, shares[i]), wanted[i], 0.02 * wanted[i]);
    assert_near(numbers_mean(draws, DRAWS), delay.mean, 0.02 * delay.mean);
    assert_near(distribution_greatest(&delay), wanted[3], 1e-9);
}

TEST(draws_have_the_quantiles_of_their_kind) {
    assert_quantiles("delay: {min: 10, max: 100}", NULL, (double[]){10, 55, 85.7, 100});
    assert_quantiles("delay: {min: 10, max: 100}", "delay.max=20", (double[]){10, 15, 18.4, 20});
    assert_quantiles("delay: {min: 10, max: 100}", "delay.mean=8", (double[]){5, 8, 9, 11});
    assert_quantiles("delay: {median: 30, sigma: 0.5}", NULL,
                     (double[]){30 * exp(-1.5), 30, 30 * exp(0.5), 30 * exp(1.5)});
}

TEST(half_a_distribution_or_a_mixture_is_refused) {
    const char *const wrong[] = {"delay: {min: 3}", "delay: {min: 3, max: 2}", "delay: {median: 3}",
                                 "delay: {min: 1, max: 2, sd: 1}", "delay: {min: 1, max: 2000}"};
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        Error error = {0};
        Distribution delay;
        assert_false(read_delay(wrong[i], NULL, &delay, &error));
        assert_int_equal(error.kind, ERROR_INPUT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draws_have_the_quantiles_of_their_kind),
        cmocka_unit_test(half_a_distribution_or_a_mixture_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
