/* Seeking in a trial, in bounded memory. */
#include "base/random.h"
#include "display/extent.h"
#include "fake_task.h"
#include "testing.h"

enum { AGENTS = 200, FRAME_BYTES = AGENTS * sizeof(Shape) };

typedef struct {
    FakeTask fake;
    Subject subject;
    FrameCache *cache;
} Rig;

static void open_rig(Rig *rig, size_t budget, bool live) {
    rig->fake.medium = MEDIUM_AIR;
    rig->fake.count = AGENTS;
    rig->fake.size = 0.5;
    rig->fake.velocity = vec3(3, 0, 0);
    rig->subject = fake_subject(&rig->fake);
    TrialSource source = {.subject = &rig->subject, .live = live, .budget = budget};
    assert_ok(frame_cache_open(&source, &rig->cache, &error));
}

static void assert_shows_tick(Rig *rig, int tick) {
    double time = tick * FAKE_TICK;
    assert_ok(frame_cache_fill(rig->cache, time, 1, INFINITY, &error));
    Frame frame = frame_cache_sample(rig->cache, time);
    Shape expected = fake_shape(&rig->fake, 7, time);
    assert_memory_equal(&frame.shapes[7], &expected, sizeof expected);
}

TEST(any_order_of_seeks_gives_the_exact_frames_within_the_budget) {
    Rig rig = {0};
    open_rig(&rig, 20 * FRAME_BYTES, false);
    Random random = random_stream(1, "seek", 0, 0);
    for (int i = 0; i < 30; i++) {
        assert_shows_tick(&rig, random_below(&random, 241));
        assert_true(frame_cache_last(rig.cache) - frame_cache_first(rig.cache) < 20);
    }
    assert_true(rig.fake.opened > 1);
    frame_cache_free(rig.cache);
}

TEST(playing_forward_runs_the_trial_once_however_small_the_budget) {
    for (size_t frames = 0; frames < 8; frames++) {
        Rig rig = {.fake.duration = 1};
        open_rig(&rig, frames * FRAME_BYTES, false);
        for (int step = 0; step <= 150; step++) {
            assert_ok(frame_cache_fill(rig.cache, step / 150.0, INFINITY, INFINITY, &error));
            assert_true(frame_cache_holds(rig.cache, step / 150.0));
        }
        assert_int_equal(rig.fake.steps, 60);
        frame_cache_free(rig.cache);
    }
}

TEST(a_trial_that_fits_is_never_run_again) {
    Rig rig = {0};
    open_rig(&rig, 1000 * FRAME_BYTES, false);
    assert_shows_tick(&rig, 240);
    assert_shows_tick(&rig, 0);
    assert_int_equal(rig.fake.opened, 1);
    frame_cache_free(rig.cache);
}

TEST(a_missed_deadline_leaves_work_for_the_next_call) {
    Rig rig = {0};
    open_rig(&rig, 1000 * FRAME_BYTES, false);
    for (int calls = 1; calls <= 6; calls++) {
        assert_false(frame_cache_holds(rig.cache, 0.1));
        assert_ok(frame_cache_fill(rig.cache, 0.1, 0, 0, &error));
    }
    assert_true(frame_cache_holds(rig.cache, 0.1));
    frame_cache_free(rig.cache);
}

TEST(an_early_end_becomes_the_duration) {
    Rig rig = {.fake.ends_at = 1.5};
    open_rig(&rig, 1000 * FRAME_BYTES, false);
    assert_near(frame_cache_duration(rig.cache), 4, 0);
    assert_ok(frame_cache_fill(rig.cache, 3, 0, INFINITY, &error));
    assert_near(frame_cache_duration(rig.cache), 1.5, 1e-9);
    assert_true(frame_cache_holds(rig.cache, 3));
    assert_near(frame_cache_sample(rig.cache, 3).time, 1.5, 1e-9);
    frame_cache_free(rig.cache);
}

TEST(between_ticks_the_motion_is_blended) {
    Rig rig = {0};
    open_rig(&rig, 1000 * FRAME_BYTES, false);
    double time = 30.3 * FAKE_TICK;
    assert_ok(frame_cache_fill(rig.cache, time, 0, INFINITY, &error));
    Shape seen = frame_cache_sample(rig.cache, time).shapes[1],
          expected = fake_shape(&rig.fake, 1, time);
    assert_near(bestiary_distance(seen.position, expected.position), 0, 1e-3);
    assert_near(seen.rotation.z, expected.rotation.z, 1e-3);
    frame_cache_free(rig.cache);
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
    frame_cache_place_marker(rig.cache, &(Vec3){1, 2, 3});
    assert_ok(frame_cache_fill(rig.cache, 10, 0, INFINITY, &error));
    assert_true(isinf(frame_cache_duration(rig.cache)));
    assert_near(frame_cache_sample(rig.cache, 10).marker.z, 3, 0);
    assert_ok(frame_cache_fill(rig.cache, 0, 0, INFINITY, &error));
    assert_int_equal(rig.fake.opened, 1);
    assert_true(frame_cache_holds(rig.cache, 0));
    frame_cache_free(rig.cache);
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
