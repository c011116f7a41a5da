/* A stored track plays what the trial did, and a damaged one does no harm. */
#include "experiment/experiment.h"
#include "experiment/stored_track.h"
#include "testing.h"

static const char yaml[] =
    "{task: flock, scene: {duration: 0.5, box: [9, 9, 9]}, groups: {birds: {count: 4}}}";

static Trial *open_trial(const Experiment *experiment) {
    const Task *task = &experiment->task;
    Trial *trial;
    assert_ok(task->type->open(task, &(TrialRequest){.genome = task->untuned}, &trial, &error));
    return trial;
}

static void assert_same_frame(Trial *live, Trial *stored) {
    Frame wanted, got;
    live->ops->observe(live, &wanted);
    stored->ops->observe(stored, &got);
    assert_near(got.time, wanted.time, 0);
    assert_int_equal(got.shape_count, wanted.shape_count);
    for (int i = 0; i < wanted.shape_count; i++) {
        const Shape *a = &got.shapes[i], *b = &wanted.shapes[i];
        assert_true(a->id == b->id && a->form == b->form && a->state == b->state);
        assert_near(a->position.x, b->position.x, 1e-4);
        assert_near(a->position.z, b->position.z, 1e-4);
        assert_near(a->rotation.y, b->rotation.y, 2e-4);
        assert_near(a->velocity.y, b->velocity.y, 1e-3);
    }
}

TEST(a_track_plays_the_trial_again) {
    Experiment *experiment;
    assert_ok(experiment_from_text(yaml, NULL, &experiment, &error));
    Buffer track = {0};
    assert_false(stored_track_record(open_trial(experiment), 100, &track));
    buffer_truncate(&track, 0);
    assert_true(stored_track_record(open_trial(experiment), 100000, &track));

    Trial *live = open_trial(experiment), *stored;
    assert_ok(stored_track_open(buffer_bytes(&track), &stored, &error));
    assert_true(stored->stage.scenery_count == 1 && stored->stage.medium == live->stage.medium);
    assert_string_equal(stored->stage.group_names[0], "birds");
    for (bool going = true; going;) {
        assert_same_frame(live, stored);
        going = live->ops->step(live);
        assert_int_equal(stored->ops->step(stored), going);
    }
    Score wanted = {0}, got = {0};
    live->ops->close(live, &wanted);
    stored->ops->close(stored, &got);
    assert_true(got.steps > 0 && got.steps == wanted.steps);
    buffer_free(&track);
    experiment_free(experiment);
}

TEST(a_damaged_track_is_refused_or_ends) {
    Experiment *experiment;
    assert_ok(experiment_from_text(yaml, NULL, &experiment, &error));
    Buffer track = {0};
    require(stored_track_record(open_trial(experiment), 100000, &track));
    Trial *trial;
    assert_refused(stored_track_open((Bytes){track.data, track.size / 2}, &trial, &error),
                   "damaged");
    for (size_t i = 0; i < track.size; i++) {
        track.data[i] ^= 0xff;
        if (stored_track_open(buffer_bytes(&track), &trial, &(Error){0})) {
            for (size_t frames = 0; trial->ops->step(trial); frames++) require(frames < track.size);
            trial->ops->close(trial, NULL);
        }
        track.data[i] ^= 0xff;
    }
    buffer_free(&track);
    experiment_free(experiment);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_track_plays_the_trial_again),
        cmocka_unit_test(a_damaged_track_is_refused_or_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
