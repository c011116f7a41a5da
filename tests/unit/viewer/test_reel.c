/* Seeking in a trial, in bounded memory. */
#include "base/random.h"
#include "puppet.h"
#include "testing.h"
#include "viewer/model/extent.h"

enum { AGENTS = 200, FRAME_BYTES = AGENTS * sizeof(Shape) };

typedef struct {
    Puppet puppet;
    Subject subject;
    Reel *reel;
} Rig;

static void open_rig(Rig *rig, size_t budget, bool live) {
    rig->puppet.medium = MEDIUM_AIR;
    rig->puppet.count = AGENTS;
    rig->puppet.size = 0.5;
    rig->puppet.velocity = vec3(3, 0, 0);
    rig->subject = puppet_subject(&rig->puppet);
    ReelSource source = {.subject = &rig->subject, .live = live, .budget = budget};
    assert_ok(reel_open(&source, &rig->reel, &error));
}

static void assert_shows_tick(Rig *rig, int tick) {
    double time = tick * PUPPET_TICK;
    assert_ok(reel_reach(rig->reel, time, 1, INFINITY, &error));
    Frame frame = reel_sample(rig->reel, time);
    Shape expected = puppet_shape(&rig->puppet, 7, time);
    assert_memory_equal(&frame.shapes[7], &expected, sizeof expected);
}

TEST(any_order_of_seeks_gives_the_exact_frames_within_the_budget) {
    Rig rig = {0};
    open_rig(&rig, 20 * FRAME_BYTES, false);
    Random random = random_stream(1, "seek", 0, 0);
    for (int i = 0; i < 30; i++) {
        assert_shows_tick(&rig, random_below(&random, 241));
        assert_true(reel_last(rig.reel) - reel_first(rig.reel) < 20);
    }
    assert_true(rig.puppet.opened > 1);
    reel_free(rig.reel);
}

TEST(playing_forward_runs_the_trial_once_however_small_the_budget) {
    for (size_t frames = 0; frames < 8; frames++) {
        Rig rig = {.puppet.duration = 1};
        open_rig(&rig, frames * FRAME_BYTES, false);
        for (int step = 0; step <= 150; step++) {
            assert_ok(reel_reach(rig.reel, step / 150.0, INFINITY, INFINITY, &error));
            assert_true(reel_holds(rig.reel, step / 150.0));
        }
        assert_int_equal(rig.puppet.steps, 60);
        reel_free(rig.reel);
    }
}

TEST(a_trial_that_fits_is_never_run_again) {
    Rig rig = {0};
    open_rig(&rig, 1000 * FRAME_BYTES, false);
    assert_shows_tick(&rig, 240);
    assert_shows_tick(&rig, 0);
    assert_int_equal(rig.puppet.opened, 1);
    reel_free(rig.reel);
}

TEST(a_missed_deadline_leaves_work_for_the_next_call) {
    Rig rig = {0};
    open_rig(&rig, 1000 * FRAME_BYTES, false);
    for (int calls = 1; calls <= 6; calls++) {
        assert_false(reel_holds(rig.reel, 0.1));
        assert_ok(reel_reach(rig.reel, 0.1, 0, 0, &error));
    }
    assert_true(reel_holds(rig.reel, 0.1));
    reel_free(rig.reel);
}

TEST(an_early_end_becomes_the_duration) {
    Rig rig = {.puppet.ends_at = 1.5};
    open_rig(&rig, 1000 * FRAME_BYTES, false);
    assert_near(reel_duration(rig.reel), 4, 0);
    assert_ok(reel_reach(rig.reel, 3, 0, INFINITY, &error));
    assert_near(reel_duration(rig.reel), 1.5, 1e-9);
    assert_true(reel_holds(rig.reel, 3));
    assert_near(reel_sample(rig.reel, 3).time, 1.5, 1e-9);
    reel_free(rig.reel);
}

TEST(between_ticks_the_motion_is_blended) {
    Rig rig = {0};
    open_rig(&rig, 1000 * FRAME_BYTES, false);
    double time = 30.3 * PUPPET_TICK;
    assert_ok(reel_reach(rig.reel, time, 0, INFINITY, &error));
    Shape seen = reel_sample(rig.reel, time).shapes[1],
          expected = puppet_shape(&rig.puppet, 1, time);
    assert_near(bestiary_distance(seen.position, expected.position), 0, 1e-3);
    assert_near(seen.rotation.z, expected.rotation.z, 1e-3);
    reel_free(rig.reel);
}

TEST(a_leap_across_the_scene_is_not_motion) {
    Shape before = {.size = {0.4, 0.4, 1.7}, .velocity = {1.3, 0, 0}}, after = before;
    after.position.x = 0.05;
    assert_true(shape_moved_smoothly(&before, &after, 0.04));
    after.position.x = -10;
    assert_false(shape_moved_smoothly(&before, &after, 0.04));
}

TEST(shapes_are_found_by_id_although_some_have_left) {
    Shape shapes[] = {{.id = 3}, {.id = 4}, {.id = 9}, {.id = 20}};
    Frame frame = {.shapes = shapes, .shape_count = 4};
    for (int i = 0; i < 4; i++) assert_ptr_equal(frame_find(&frame, shapes[i].id), &shapes[i]);
    assert_null(frame_find(&frame, 5));
    assert_null(frame_find(&frame, 0));
    assert_null(frame_find(&(Frame){0}, 0));
}

TEST(a_live_trial_has_no_end_takes_a_marker_and_is_never_run_again) {
    Rig rig = {0};
    open_rig(&rig, 20 * FRAME_BYTES, true);
    reel_place_marker(rig.reel, &(Vec3){1, 2, 3});
    assert_ok(reel_reach(rig.reel, 10, 0, INFINITY, &error));
    assert_true(isinf(reel_duration(rig.reel)));
    assert_near(reel_sample(rig.reel, 10).marker.z, 3, 0);
    assert_ok(reel_reach(rig.reel, 0, 0, INFINITY, &error));
    assert_int_equal(rig.puppet.opened, 1);
    assert_true(reel_holds(rig.reel, 0));
    reel_free(rig.reel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_order_of_seeks_gives_the_exact_frames_within_the_budget),
        cmocka_unit_test(playing_forward_runs_the_trial_once_however_small_the_budget),
        cmocka_unit_test(a_trial_that_fits_is_never_run_again),
        cmocka_unit_test(a_missed_deadline_leaves_work_for_the_next_call),
        cmocka_unit_test(an_early_end_becomes_the_duration),
        cmocka_unit_test(between_ticks_the_motion_is_blended),
        cmocka_unit_test(a_leap_across_the_scene_is_not_motion),
        cmocka_unit_test(shapes_are_found_by_id_although_some_have_left),
        cmocka_unit_test(a_live_trial_has_no_end_takes_a_marker_and_is_never_run_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
