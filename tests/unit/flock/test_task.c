/* The task `flock` through its seam: frames, the live mode, and scores. */
#include "experiment/experiment.h"
#include "flock_fixture.h"

#define HUNT                                                                                  \
    "{task: flock, scene: {dimensions: 2, duration: 6, warmup: 1, box: [20, 20], paths: {p: " \
    "{points: [[0, 0], [5, 5]]}}, obstacles: [{sphere: [8, 8], radius: 1}]}, groups: {prey: " \
    "{count: 20, max_speed: 2}, hunter: {count: 1, measured: false, pursue: {group: prey}}}}"

typedef struct {
    Experiment *experiment;
    Trial *trial;
    Frame frame;
} Live;

static Live live_open(const char *yaml, bool endless) {
    Live live = {0};
    assert_ok(experiment_from_text(yaml, NULL, &live.experiment, &error));
    const Task *task = &live.experiment->task;
    TrialRequest request = {.genome = task->untuned, .trial_seed = 3, .endless = endless};
    assert_ok(task->type->open(task, &request, &live.trial, &error));
    live.trial->ops->observe(live.trial, &live.frame);
    return live;
}

static bool live_step(Live *live) {
    bool stepped = live->trial->ops->step(live->trial);
    live->trial->ops->observe(live->trial, &live->frame);
    return stepped;
}

static Score live_close(Live *live) {
    Score outcome = {0};
    live->trial->ops->close(live->trial, &outcome);
    experiment_free(live->experiment);
    return outcome;
}

TEST(a_watched_trial_is_the_one_that_was_scored) {
    Live live = live_open(HUNT, false);
    const Task *task = &live.experiment->task;
    Score scored = task_score(task, &(Job){.genome = task->untuned, .trial_seed = 3}, NULL);
    assert_int_equal(live.trial->stage.medium, MEDIUM_PLANE);
    assert_int_equal(live.trial->stage.scenery_count, 3);
    assert_near(live.trial->stage.duration, 5, 1e-9);
    assert_near(live.frame.time, 0, 0);
    assert_int_equal(live.frame.shape_count, 21); /* nobody is caught in the warm-up */
    while (live_step(&live))
        for (int i = 1; i < live.frame.shape_count; i++)
            require(live.frame.shapes[i - 1].id < live.frame.shapes[i].id);
    assert_near(live.frame.time, 5, 1e-9);
    int gone = 21 - live.frame.shape_count;
    assert_true(gone > 0);
    assert_int_equal(live.frame.shapes[live.frame.shape_count - 1].group, 1);
    Score watched = live_close(&live);
    assert_near(watched.measures[FLOCK_CATCHES], gone, 0);
    assert_near(watched.measures[FLOCK_SPREAD], scored.measures[FLOCK_SPREAD], 0);
    assert_int_equal(watched.steps, scored.steps);
}

TEST(an_endless_trial_outlasts_its_duration_and_loses_nobody) {
    Live live = live_open(HUNT, true);
    for (int step = 0; step < 900; step++) {
        require(live_step(&live));
        assert_int_equal(live.frame.shape_count, 21);
    }
    assert_true(live_close(&live).measures[FLOCK_CATCHES] > 0);
}

TEST(the_marker_is_a_predator_until_it_is_taken_away) {
    Live live = live_open("{task: flock, groups: {a: {count: 20, start: [4, 4, 4], start_speed: 0, "
                          "arrive: {target: [0, 0, 0]}}}}",
                          true);
    const Vec3 centre = {0};
    for (int present = 1; present >= 0; present--) {
        live.trial->ops->place_marker(live.trial, present ? &centre : NULL);
        for (int step = 0; step < 300; step++) live_step(&live);
        assert_int_equal(live.frame.has_marker, present);
        for (int i = 0; i < live.frame.shape_count; i++) {
            double distance = vec3_length(live.frame.shapes[i].position);
            assert_true(present ? distance > 8 : distance < 0.2);
            if (!present) assert_int_equal(live.frame.shapes[i].state, STATE_TOUCHING);
        }
    }
    live_close(&live);
}

TEST(settings_that_cannot_go_together_are_refused_by_name) {
    const char *const cases[][2] = {
        {"scene: {duration: 5, warmup: 5}", "leaves nothing"},
        {"scene: {box: [5, 5]}", "[x, y, z]"},
        {"scene: {obstacles: [{sphere: [0, 0]}]}", "\"radius\""},
        {"scene: {obstacles: [{wall: [[0, 0]]}]}", "two points"},
        {"scene: {obstacles: [{sphere: [0, 0], radius: 99}]}", "obstacles fill"},
        {"scene: {paths: {p: {points: [[1, 1], [1, 1]]}}}", "two different points"},
        {"scene: {flow: {columns: 2, vectors: [[1, 0]]}}", "whole rows"},
        {"groups: {a: {min_speed: 10}}", "above the max_speed"},
        {"groups: {a: {evade: {group: hawk}}, hawks: {}}", "did you mean \"hawks\""},
        {"groups: {a: {pursue: {group: a}}}", "another group"},
        {"groups: {a: {containment: {}}}", "no \"scene.box\""},
        {"groups: {a: {priority: [seek]}}", "has no \"seek\""},
        {"groups: {a: {measured: false}}", "must be \"measured\""},
        {"groups: {a: {count: 1500000}, b: {count: 1500000}}", "at most 2000000 agents"},
        {"groups: {a: {count: 1000000, start: [15, 15, 15]}}", "a larger \"start\""},
        {"goal: {catches: minimise}", "needs a group that catches"},
        {"goal: {speed: {target: 1, fps: 3}}", "under \"goal.recording\""},
        {"tune: {groups.birds.pursue.weight: [0, 1]}", "group"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char yaml[200];
        snprintf(yaml, sizeof yaml, "task: flock\n%s", cases[i][0]);
        Experiment *experiment;
        assert_refused(experiment_from_text(yaml, NULL, &experiment, &error), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_watched_trial_is_the_one_that_was_scored),
        cmocka_unit_test(an_endless_trial_outlasts_its_duration_and_loses_nobody),
        cmocka_unit_test(the_marker_is_a_predator_until_it_is_taken_away),
        cmocka_unit_test(settings_that_cannot_go_together_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
