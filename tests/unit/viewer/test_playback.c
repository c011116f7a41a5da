/* The playback's clock, alone and under the keys. */
#include "fake_task.h"
#include "testing.h"
#include "viewer/model/keys.h"

static const Rectangle AREA = {0, 0, 640, 360};

TEST(time_passes_at_the_chosen_speed_unless_paused) {
    PlaybackClock playback = {.speed = 1};
    playback_advance(&playback, 0.5, 10);
    playback_scale_speed(&playback, 4);
    playback_advance(&playback, 0.5, 10);
    assert_near(playback.time, 2.5, 1e-12);
    playback.paused = true;
    playback_advance(&playback, 0.5, 10);
    assert_near(playback.time, 2.5, 1e-12);
}

TEST(it_rests_on_the_last_frame_and_then_starts_again) {
    PlaybackClock playback = {.time = 9.9, .speed = 1};
    playback_advance(&playback, 5, 10);
    playback_advance(&playback, 0.1, 10);
    assert_near(playback.time, 10, 0);
    playback_advance(&playback, 1, 10);
    assert_near(playback.time, 0, 0);
}

TEST(a_step_pauses_and_lands_on_a_tick_within_the_trial) {
    PlaybackClock playback = {.time = 0.52, .speed = 1};
    playback_step(&playback, 1, 0.1, 1);
    assert_true(playback.paused);
    assert_near(playback.time, 0.6, 1e-12);
    playback_step(&playback, -99, 0.1, 1);
    assert_near(playback.time, 0, 0);
    playback_step(&playback, 99, 0.1, 1);
    assert_near(playback.time, 1, 0);
}

TEST(speed_has_limits_and_finds_its_way_back_to_one) {
    PlaybackClock playback = {.speed = 1};
    for (int i = 0; i < 20; i++) playback_scale_speed(&playback, 2);
    assert_near(playback.speed, PLAYBACK_FASTEST, 0);
    for (int i = 0; i < 20; i++) playback_scale_speed(&playback, 0.5);
    assert_near(playback.speed, PLAYBACK_SLOWEST, 0);
    for (int i = 0; i < 4; i++) playback_scale_speed(&playback, 2);
    assert_near(playback.speed, 1, 0);
}

TEST(keys_step_change_speed_and_restart) {
    FakeTask fake = {MEDIUM_LAND, .count = 2, .size = 0.3};
    Viewer *viewer = fake_viewer(&fake, 1, 1, AREA);
    static const int PRESSED[] = {KEY_RIGHT, KEY_RIGHT, KEY_LEFT, KEY_SHIFT_RIGHT,
                                  '+',       '+',       '-',      '%'};
    for (int i = 0; i < COUNT_OF(PRESSED); i++) assert_ok(keys_press(viewer, PRESSED[i], &error));
    assert_near(viewer->playback.time, 2 + FAKE_TICK, 1e-9);
    assert_near(viewer->playback.speed, 2, 0);
    assert_true(viewer->playback.paused);
    assert_ok(keys_press(viewer, 'r', &error));
    assert_near(viewer->playback.time, 0, 0);
    fake_viewer_free(viewer);
}

TEST(a_key_that_does_not_apply_says_why_and_changes_nothing) {
    FakeTask fake = {MEDIUM_LAND, .count = 2, .size = 0.3};
    Viewer *viewer = fake_viewer(&fake, 1, 1, AREA);
    assert_refused(keys_press(viewer, KEY_UP, &error), "not from a run file");
    assert_refused(keys_press(viewer, ']', &error), "not from a run file");
    assert_refused(keys_press(viewer, 'l', &error), "cannot go live");
    assert_refused(keys_press(viewer, 'u', &error), "is a creature");
    assert_refused(keys_press(viewer, 'v', &error), "no recording");
    assert_refused(keys_press(viewer, 'n', &error), "only one trial");
    assert_near(viewer->playback.time, 1, 0);
    assert_int_equal(fake.opened, 1);
    fake_viewer_free(viewer);
}

TEST(no_key_has_two_meanings) {
    bool taken[KEY_END + 1] = {0};
    for (const KeyRow *row = KEYS; row->names; row++) {
        int keys[] = {row->back[0], row->back[1], row->forth[0], row->forth[1]};
        for (int i = 0; i < COUNT_OF(keys); i++) {
            assert_false(keys[i] && (taken[keys[i]] || !row->act));
            taken[keys[i]] = true;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_passes_at_the_chosen_speed_unless_paused),
        cmocka_unit_test(it_rests_on_the_last_frame_and_then_starts_again),
        cmocka_unit_test(a_step_pauses_and_lands_on_a_tick_within_the_trial),
        cmocka_unit_test(speed_has_limits_and_finds_its_way_back_to_one),
        cmocka_unit_test(keys_step_change_speed_and_restart),
        cmocka_unit_test(a_key_that_does_not_apply_says_why_and_changes_nothing),
        cmocka_unit_test(no_key_has_two_meanings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
