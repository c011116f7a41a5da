#include "bestiary/search.h"
#include "testing.h"

enum { POPULATION = 30, GENERATIONS = 24 };

static const BestiaryParameter parameters[] = {
    {.name = "x", .low = -10, .high = 10, .start = -8},
    {.name = "rate", .low = 0.001, .high = 1000, .start = 500, .logarithmic = true},
    {.name = "count", .low = 1, .high = 20, .start = 19, .whole = true},
};

static BestiarySearch *create(const char *settings) {
    BestiaryError error = {0};
    BestiarySearch *search = bestiary_search_create(parameters, 3, 7, settings, &error);
    if (!search) FAIL_TEST("%s", error.message);
    return search;
}

static BestiarySearch *create_plain(void) {
    return create("{population: 30, generations: 24}");
}

/* Best at x = 3, rate = 0.1, count = 7; trials fail above x = 8. */
static double fitness_of(const double *values) {
    if (values[0] > 8) return NAN;
    return -fabs(values[0] - 3) - fabs(log10(values[1]) + 1) - fabs(values[2] - 7);
}

/* Asks for all that there is before telling any of it. */
static void run_until(BestiarySearch *search, int generations, bool backwards) {
    while (bestiary_search_generations(search) < generations) {
        BestiaryCandidate batch[2 * POPULATION];
        double fitnesses[2 * POPULATION];
        int count = 0;
        for (; count < 2 * POPULATION && bestiary_search_ask(search, &batch[count]); count++)
            fitnesses[count] = fitness_of(batch[count].values);
        require(count > 0);
        for (int i = 0; i < count; i++) {
            int at = backwards ? count - 1 - i : i;
            bestiary_search_tell(search, &batch[at], fitnesses[at]);
        }
    }
}

static void assert_same_champion(BestiarySearch *first, BestiarySearch *second) {
    BestiaryCandidate a, b;
    require(bestiary_search_best(first, &a) && bestiary_search_best(second, &b));
    assert_int_equal(a.id, b.id);
    assert_near(a.fitness, b.fitness, 0);
    assert_memory_equal(a.values, b.values, 3 * sizeof(double));
}

TEST(it_finds_the_optimum_whatever_the_order_of_scores) {
    BestiarySearch *search = create_plain(), *reversed = create_plain();
    BestiaryCandidate best;
    assert_false(bestiary_search_best(search, &best));
    run_until(search, GENERATIONS, false);
    run_until(reversed, GENERATIONS, true);
    assert_true(bestiary_search_finished(search));
    assert_same_champion(search, reversed);

    require(bestiary_search_best(search, &best));
    assert_near(best.values[0], 3, 0.2);
    assert_near(log10(best.values[1]), -1, 0.2);
    assert_near(best.values[2], 7, 0);
    assert_near(best.fitness, fitness_of(best.values), 0);
    bestiary_search_free(search);
    bestiary_search_free(reversed);
}

TEST(a_restored_search_goes_on_as_the_first_would) {
    BestiarySearch *search = create_plain(), *restored = create_plain();
    run_until(search, 5, false);
    size_t size = 0;
    const void *saved = bestiary_search_state(search, &size);
    BestiaryError error = {0};
    assert_false(bestiary_search_restore(restored, saved, size - 1, &error));
    assert_int_equal(error.status, 2);
    assert_true(bestiary_search_restore(restored, saved, size, &error));
    assert_same_champion(search, restored);

    run_until(search, GENERATIONS, false);
    run_until(restored, GENERATIONS, false);
    assert_same_champion(search, restored);
    assert_false(bestiary_search_restore(restored, "", 0, NULL));
    bestiary_search_free(search);
    bestiary_search_free(restored);
}

TEST(every_method_reports_its_champion) {
    const char *const methods[] = {"{population: 30, method: species}",
                                   "{population: 30, method: random}", "{method: cma-es}"};
    for (int i = 0; i < 3; i++) {
        BestiarySearch *search = create(methods[i]);
        for (int generation = 1; generation < 10; generation++) {
            run_until(search, generation, false);
            BestiaryCandidate best;
            require(bestiary_search_best(search, &best));
            assert_near(best.fitness, fitness_of(best.values), 0);
        }
        bestiary_search_free(search);
    }
}

static uint64_t digest_of_champion(const char *settings) {
    BestiarySearch *search = create(settings);
    run_until(search, 6, false);
    BestiaryCandidate best;
    require(bestiary_search_best(search, &best));
    uint64_t bits;
    memcpy(&bits, &best.fitness, sizeof bits);
    bestiary_search_free(search);
    return bits;
}

TEST(a_method_has_its_own_defaults) {
    const uint64_t usual = digest_of_champion("{method: species}");
    assert_true(usual == digest_of_champion("{method: species, refine: 0.5, mutation: 0.5,"
                                            " crossover: 0.2, confirm_above: 0.7}"));
    assert_true(usual != digest_of_champion("{method: species, refine: 0}"));
}

TEST(wide_bounds_do_not_make_whole_numbers) {
    const BestiaryParameter wide = {.name = "gain", .low = 0, .high = 1000, .start = 0.5};
    BestiarySearch *search = bestiary_search_create(&wide, 1, 1, NULL, NULL);
    int whole = 0, count = 0;
    for (BestiaryCandidate one; bestiary_search_ask(search, &one); count++)
        whole += one.values[0] == round(one.values[0]);
    assert_true(count == 40 && whole < 4);
    bestiary_search_free(search);
}

TEST(bad_arguments_are_named) {
    BestiaryError error = {0};
    assert_null(bestiary_search_create(parameters, 3, 1, "populaton: 5", &error));
    assert_contains(error.message, "did you mean \"population\"?");
    const BestiaryParameter reversed = {.name = "gain", .low = 2, .high = 1};
    assert_null(bestiary_search_create(&reversed, 1, 1, NULL, &error));
    assert_contains(error.message, "gain: expected finite numbers, with low below high");
    assert_null(bestiary_search_create(parameters, 0, 1, NULL, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_the_optimum_whatever_the_order_of_scores),
        cmocka_unit_test(a_restored_search_goes_on_as_the_first_would),
        cmocka_unit_test(every_method_reports_its_champion),
        cmocka_unit_test(a_method_has_its_own_defaults),
        cmocka_unit_test(wide_bounds_do_not_make_whole_numbers),
        cmocka_unit_test(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
