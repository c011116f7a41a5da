/* Goals, seeds and the audit, on a simulator whose measures are known in closed form. */
#include "genome/parameters.h"
#include "testing.h"
#include "tuning/tuning.h"

typedef struct {
    double a, b;
    int whole;
    TuningSettings tuning;
} ToySettings;

static const Setting toy_rows[] = {
    REAL_ROW(ToySettings, a, "4", NULL, 0, 100, "a"),
    REAL_ROW(ToySettings, b, "1", NULL, 0, 100, "b"),
    INTEGER_ROW(ToySettings, whole, "1", NULL, 0, 9, "whole"),
    TUNING_ROWS(ToySettings),
    {0},
};

enum { SIZE, NOISE, NOTHING, TOY_MEASURES };

typedef struct {
    Trial trial;
    double size, noise;
} ToyTrial;

static bool toy_step(Trial *trial) {
    (void)trial;
    return false;
}

static void toy_close(Trial *trial, Score *outcome) {
    outcome->measures[SIZE] = ((ToyTrial *)trial)->size;
    outcome->measures[NOISE] = ((ToyTrial *)trial)->noise;
    outcome->steps = 1;
    free(trial);
}

/* The size is a in the first case, and twice that in the held-out one. */
static bool toy_open(const void *context, const void *bound, const TrialRequest *request,
                     Trial **trial, Error *error) {
    (void)context;
    static const TrialOps ops = {.step = toy_step, .close = toy_close};
    const ToySettings *settings = bound;
    if (settings->b > settings->a) return BAD_INPUT(error, "b is above a");
    Random random = random_stream(request->trial_seed, "toy", 0, 0);
    ToyTrial *toy = NEW(ToyTrial, 1);
    *toy = (ToyTrial){{.ops = &ops}, settings->a * (request->index + 1), random_uniform(&random)};
    *trial = &toy->trial;
    return true;
}

/* A size of 9 or more is cut off. At 10, the trial has not even finished. */
static void toy_qualify(const void *context, int case_index, const double *measures,
                        Caveats *caveats) {
    (void)context;
    if (case_index == 0 && measures[SIZE] >= 9) caveats->bounds[SIZE] = MEASURE_AT_LEAST;
    if (case_index == 0 && measures[SIZE] == 10) caveats->unfinished = "it overflowed";
}

static const char *toy_why_unread(const void *context, const void *settings, const char *path) {
    (void)context, (void)settings;
    return strcmp(path, "whole") == 0 ? "the toy ignores it" : NULL;
}

typedef struct {
    Document document;
    Task task;
    Buffer genome;
    bool held_out_only;
} Toy;

static void toy_free(Toy *toy) {
    document_free(&toy->document);
    arena_free(&toy->task.arena);
    buffer_free(&toy->genome);
    *toy = (Toy){.held_out_only = toy->held_out_only};
}

static bool toy_prepare(Toy *toy, const char *yaml, const char *set, Error *error) {
    static const char *const names[] = {"size", "noise", "nothing"};
    static const TuningCase cases[] = {{.name = "fit"}, {.name = "other", .held_out = true}};
    toy_free(toy);
    TRY(document_from_yaml(bytes_of_text(yaml), "toy", &toy->document, error));
    if (set) TRY(settings_override(toy_rows, &toy->document, set, error));
    TRY(settings_resolve(toy_rows, &toy->document, error));
    toy->task = (Task){.settings = &toy->document, .rows = toy_rows, .seed = 1};
    ToySettings settings = {0};
    settings_bind(toy_rows, toy->document.root, &settings, &toy->task.arena);
    Simulator simulator = {.rows = toy_rows,
                           .settings_size = sizeof settings,
                           .measure_names = names,
                           .measure_count = TOY_MEASURES,
                           .cases = cases + toy->held_out_only,
                           .case_count = COUNT_OF(cases) - toy->held_out_only,
                           .open = toy_open,
                           .qualify = toy_qualify,
                           .why_unread = toy_why_unread};
    return tuning_prepare(&toy->task, &simulator, &settings.tuning, error);
}

static Bytes genome_of(Toy *toy, double a, double b) {
    buffer_truncate(&toy->genome, 0);
    parameters_encode(parameters_space(&toy->task.genomes), (double[]){a, b}, &toy->genome);
    return buffer_bytes(&toy->genome);
}

static Score score_of(Toy *toy, double a, Effort effort, uint64_t seed) {
    Job job = {.genome = genome_of(toy, a, 1), .effort = effort, .trial_seed = seed};
    Score score = score_for(&job);
    tuning_score(&toy->task, &job, &score, NULL);
    return score;
}

#define TUNED "tune: {a: [0, 10], b: [0, 10]}\n"

TEST(each_kind_of_goal_has_its_cost) {
    const struct {
        const char *goal;
        double fitness; /* at a size of 6; untuned, it is 4 */
    } cases[] = {
        {"size: {target: 5, tolerance: 0.25}", -4},
        {"size: {target: 8, tolerance: 1, weight: 3}", -6},
        {"size: {target: 5}", -2},
        {"size: {at_least: 5}", 0},
        {"size: {at_least: 1, at_most: 5, tolerance: 2}", -0.5},
        {"size: minimise", -1.5},
        {"size: Maximize", 1.5},
        {"size: {aim: minimise, scale: 12}", -0.5},
        {"size: {target: 1, case: other}", 0},
        {"nothing: maximise", -GOAL_MISSING_COST},
    };
    Toy toy = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char yaml[200];
        snprintf(yaml, sizeof yaml, TUNED "goal: {%s}", cases[i].goal);
        assert_ok(toy_prepare(&toy, yaml, NULL, &error));
        assert_near(score_of(&toy, 6, EFFORT_PLAIN, 1).fitness, cases[i].fitness, 1e-12);
    }
    toy_free(&toy);
}

TEST(plain_seeds_come_from_the_job_and_confirming_ones_from_the_experiment) {
    Toy toy = {0};
    assert_ok(toy_prepare(&toy, TUNED "trials: {plain: 3, confirm: 400}", NULL, &error));
    Score plain = score_of(&toy, 5, EFFORT_PLAIN, 1),
          confirmed = score_of(&toy, 5, EFFORT_CONFIRM, 1);
    assert_int_equal(plain.steps, 3);
    assert_int_equal(confirmed.steps, 400);
    assert_near(confirmed.measures[NOISE], 0.5, 0.05);
    assert_true(plain.measures[NOISE] == score_of(&toy, 6, EFFORT_PLAIN, 1).measures[NOISE]);
    assert_true(plain.measures[NOISE] != score_of(&toy, 5, EFFORT_PLAIN, 2).measures[NOISE]);
    assert_true(confirmed.measures[NOISE] == score_of(&toy, 6, EFFORT_CONFIRM, 2).measures[NOISE]);
    toy_free(&toy);
}

TEST(values_that_the_simulator_or_the_table_refuses_are_void) {
    Toy toy = {0};
    assert_ok(toy_prepare(&toy, TUNED "goal: {size: minimise}", NULL, &error));
    assert_int_equal(score_of(&toy, 0.5, EFFORT_PLAIN, 1).status, STATUS_INVALID);
    assert_int_equal(score_of(&toy, 101, EFFORT_PLAIN, 1).status, STATUS_INVALID);
    toy_free(&toy);
}

static Audit audit_of(Toy *toy, double a, double stored) {
    Audit audit = {0};
    AuditRequest request = {.genome = genome_of(toy, a, 1), .fitness = stored, .thorough = true};
    assert_ok(tuning_audit(&toy->task, &request, &audit, &error));
    return audit;
}

TEST(the_audit_uses_unseen_seeds_and_finds_which_values_matter) {
    Toy toy = {0};
    assert_ok(toy_prepare(&toy,
                          TUNED "goal: {size: {target: 8, tolerance: 0.5, case: fit}}\n"
                                "trials: {confirm: 5, audit: 5}",
                          NULL, &error));
    Audit audit = audit_of(&toy, 7.5, 0);
    double retained, noise, a_lower, a_higher, b_higher;
    require(json_unpack(audit.json, "{s:f, s:{s:f}, s:[{s:{s:f, s:f}}, {s:{s:f}}]}", "retained",
                        &retained, "measures", "noise", &noise, "values", "sensitivity",
                        "lower_change", &a_lower, "higher_change", &a_higher, "sensitivity",
                        "higher_change", &b_higher) == 0);
    assert_true(audit.passed);
    assert_int_equal(json_array_size(json_object_get(audit.json, "trials")), 5);
    assert_true(noise != score_of(&toy, 7.5, EFFORT_CONFIRM, 1).measures[NOISE]);
    assert_near(retained, 7.0 / 8, 1e-12);
    assert_near(a_lower, -2, 1e-12);
    assert_near(a_higher, 0, 1e-12);
    assert_near(b_higher, 0, 0);
    audit_free(&audit);

    audit = audit_of(&toy, 7.4, 0);
    assert_false(audit.passed);
    assert_contains(buffer_text(&audit.text), "MISSED");
    audit_free(&audit);
    toy_free(&toy);
}

TEST(a_held_out_case_can_fail_the_audit) {
    Toy toy = {0};
    assert_ok(toy_prepare(&toy, TUNED "goal: {size: {target: 8}}", NULL, &error));
    Audit audit = audit_of(&toy, 8, 0);
    assert_false(audit.passed);
    assert_contains(buffer_text(&audit.text), "MISSED (held out)");
    audit_free(&audit);
    toy_free(&toy);
}

TEST(a_bound_meets_no_target_that_the_true_value_could_miss) {
    const struct {
        const char *goal;
        double size;
        bool passes;
    } cases[] = {{"at_most: 20", 8, true},   {"at_most: 20", 9, false},
                 {"target: 9", 9, false},    {"at_least: 5", 9, true},
                 {"at_least: 5", 10, false}, {"aim: minimise", 10, false}};
    Toy toy = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char yaml[200];
        snprintf(yaml, sizeof yaml, TUNED "goal: {size: {%s, case: fit}}", cases[i].goal);
        assert_ok(toy_prepare(&toy, yaml, NULL, &error));
        Audit audit = audit_of(&toy, cases[i].size, 0);
        assert_int_equal(audit.passed, cases[i].passes);
        assert_int_equal(score_of(&toy, cases[i].size, EFFORT_PLAIN, 1).violation == 0,
                         cases[i].passes);
        if (cases[i].size == 9) assert_contains(buffer_text(&audit.text), "at least 9");
        if (cases[i].size == 10) assert_contains(buffer_text(&audit.text), "it overflowed");
        audit_free(&audit);
    }
    toy_free(&toy);
}

TEST(a_setting_that_is_never_read_cannot_be_tuned) {
    Toy toy = {0};
    assert_ok(toy_prepare(&toy, "{tune: {whole: [0, 5]}, goal: {size: minimise}}", NULL, &error));
    assert_contains(toy.task.cannot_evolve, "the toy ignores it");
    toy_free(&toy);
}

TEST(calibrating_changes_no_score) {
    Toy toy = {0};
    assert_ok(toy_prepare(&toy, TUNED "goal: {noise: minimise}", NULL, &error));
    const double before = score_of(&toy, 6, EFFORT_PLAIN, 3).fitness;
    tuning_calibrate(&toy.task);
    assert_near(score_of(&toy, 6, EFFORT_PLAIN, 3).fitness, before, 0);
    toy_free(&toy);
}

TEST(cases_that_are_all_held_out_can_be_scored_but_not_searched_on) {
    Toy toy = {.held_out_only = true};
    assert_ok(toy_prepare(&toy, TUNED "goal: {size: {target: 5}}", NULL, &error));
    assert_contains(toy.task.cannot_evolve, "held out");
    assert_near(score_of(&toy, 6, EFFORT_PLAIN, 1).fitness, -2, 1e-12);
    toy_free(&toy);
}

TEST(set_replaces_only_the_tuned_value_that_it_names) {
    Toy toy = {0};
    assert_ok(toy_prepare(&toy, TUNED, "a=4", &error)); /* the same as the default */
    genome_of(&toy, 7, 2);
    tuning_apply_overrides(&toy.task, &toy.genome);
    double values[2];
    require(
        parameters_decode(parameters_space(&toy.task.genomes), buffer_bytes(&toy.genome), values));
    assert_true(values[0] == 4 && values[1] == 2);
    toy_free(&toy);
}

TEST(faults_under_tune_and_goal_are_refused_with_their_line) {
    const char *const cases[][2] = {
        {"tune: {c: [0, 1]}", "unknown setting"},
        {"tune: {a: [2, 1]}", "reversed"},
        {"tune: {a: [2, 2]}", "nothing to tune"},
        {"tune: {a: [0, 101]}", "within its range"},
        {"tune: {a: {bounds: [0, 1], scale: log}}", "above 0"},
        {"tune: {whole: [0, 1.5]}", "whole numbers"},
        {"tune: {trials.plain: [1, 5]}", "belongs to the search"},
        {"goal: {sise: minimise}", "did you mean \"size\""},
        {"goal: {temperature: minimise}", "size, noise, nothing"},
        {"goal: {size: lower}", "minimise, maximise"},
        {"goal: {size: {target: 0}}", "needs a tolerance"},
        {"goal: {size: {target: 1, aim: minimise}}", "exactly one"},
        {"goal: {size: {at_least: 2, at_most: 1}}", "above at_most"},
        {"goal: {size: {target: 1, case: third}}", "no case \"third\""},
    };
    Toy toy = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char yaml[200];
        snprintf(yaml, sizeof yaml, "a: 4\n%s", cases[i][0]);
        assert_refused(toy_prepare(&toy, yaml, NULL, &error), cases[i][1]);
        assert_refused(toy_prepare(&toy, yaml, NULL, &error), "toy:2: ");
    }
    toy_free(&toy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_goal_has_its_cost),
        cmocka_unit_test(plain_seeds_come_from_the_job_and_confirming_ones_from_the_experiment),
        cmocka_unit_test(values_that_the_simulator_or_the_table_refuses_are_void),
        cmocka_unit_test(the_audit_uses_unseen_seeds_and_finds_which_values_matter),
        cmocka_unit_test(a_held_out_case_can_fail_the_audit),
        cmocka_unit_test(a_bound_meets_no_target_that_the_true_value_could_miss),
        cmocka_unit_test(a_setting_that_is_never_read_cannot_be_tuned),
        cmocka_unit_test(calibrating_changes_no_score),
        cmocka_unit_test(cases_that_are_all_held_out_can_be_scored_but_not_searched_on),
        cmocka_unit_test(set_replaces_only_the_tuned_value_that_it_names),
        cmocka_unit_test(faults_under_tune_and_goal_are_refused_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
