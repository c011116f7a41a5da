/* Reading an experiment: where each value comes from, and the checks that no table can make. */
#include "testing.h"

#include "experiment/experiment.h"
#include "search/methods.h"

static SearchOptions search_of(const char *yaml, const char *set) {
    Experiment *experiment;
    Overrides overrides = {.sets = &set, .set_count = set != NULL};
    assert_ok(experiment_from_text(yaml, &overrides, &experiment, &error));
    SearchOptions options = experiment->search;
    experiment_free(experiment);
    return options;
}

TEST(a_bare_task_is_the_classic_search) {
    SearchOptions options = search_of("Task: SWIM", NULL);
    assert_true(options.method == &classic_method && options.population == 300);
    assert_true(options.generations == 100 && options.survival == 0.2 && options.refine == 0);
    assert_true(options.mutation == 0.4 && options.crossover == 0.3 && options.graft == 0.3);
    assert_true(options.confirm && options.confirm_above == 0 && options.early_stop);
}

TEST(a_method_brings_its_defaults_unless_they_are_given) {
    const char *elites = "{task: swim, search: {method: map-elites, graft: 0}}";
    assert_near(search_of(elites, NULL).refine, 0.5, 0);
    assert_near(search_of(elites, NULL).graft, 0, 0);
    assert_near(search_of(elites, "search.refine=0.1").refine, 0.1, 0);
    assert_near(search_of(elites, "search.method=ga").refine, 0, 0);
    assert_near(search_of("task: swim", "search.method=species").confirm_above, 0.7, 0);
}

TEST(an_impossible_experiment_is_explained) {
    static const char *const cases[][2] = {
        {"", "expected a line \"task: NAME\""},
        {"- swim", "not an experiment"},
        {"tsak: swim", "did you mean \"task\"?"},
        {"task: swin", "unknown task \"swin\"; did you mean \"swim\"?"},
        {"task: ./own.so", "--plugin"},
        {"task: swim\nfollow: {blind: true}", "experiment:2: unknown setting \"follow\""},
        {"task: walk\ncreature: {min_parts: 5, max_parts: 4}", "less than creature.min_parts"},
        {"task: swim\nsearch: {mutation: 0, crossover: 0, graft: 0}", "must be above 0"},
        {"task: swim\nsearch: {population: 2, start_from: [a, b, c]}", "more subjects than fit"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Experiment *experiment;
        assert_refused(experiment_from_text(cases[i][0], NULL, &experiment, &error), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_task_is_the_classic_search),
        cmocka_unit_test(a_method_brings_its_defaults_unless_they_are_given),
        cmocka_unit_test(an_impossible_experiment_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
