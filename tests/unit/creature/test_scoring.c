/* Trials and scores: repeatability, early stop, lights, and the tasks' definitions. */
#include "specimens.h"

#include "creature/conditions.h"

static Trial *open_trial(const Specimen *specimen, bool endless) {
    const Task *task = &specimen->experiment->task;
    Trial *trial;
    TrialRequest request = {buffer_bytes(&specimen->genome), .trial_seed = 7, .endless = endless};
    assert_ok(task->type->open(task, &request, &trial, &error));
    return trial;
}

TEST(two_trials_stepped_in_turn_each_give_the_scored_fitness) {
    Specimen *specimen = specimen_starter("{task: walk, world: {solver: iterative}}", "quadruped");
    Trial *trials[] = {open_trial(specimen, false), open_trial(specimen, false)};
    int ticks = 0;
    while (trials[0]->ops->step(trials[0]) && trials[1]->ops->step(trials[1])) ticks++;
    assert_int_equal(ticks, 600);
    for (int i = 0; i < 2; i++) {
        Score outcome;
        trials[i]->ops->close(trials[i], &outcome);
        assert_near(outcome.fitness, specimen_score(specimen, EFFORT_PLAIN, 0).fitness, 0);
    }
    specimen_free(specimen);
}

TEST(the_heading_turns_the_path_and_keeps_the_speed) {
    Vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        Specimen *specimen =
            specimen_starter(i ? "{task: swim, world: {heading: 90}}" : "task: swim", "snake");
        Trial *trial = open_trial(specimen, false);
        while (trial->ops->step(trial)) continue;
        Frame frame;
        trial->ops->observe(trial, &frame);
        ends[i] = frame.shapes[0].position;
        trial->ops->close(trial, NULL);
        specimen_free(specimen);
    }
    assert_near_vector(ends[1], vec3(-ends[0].y, ends[0].x, ends[0].z), 1e-4);
}

TEST(only_a_hopeless_trial_is_stopped) {
    Specimen *specimen = specimen_starter("task: swim", "snake");
    Score whole = specimen_score(specimen, EFFORT_PLAIN, 0);
    Score close = specimen_score(specimen, EFFORT_PLAIN, whole.fitness);
    Score hopeless = specimen_score(specimen, EFFORT_PLAIN, 2 * whole.fitness);
    assert_true(close.status == STATUS_OK && close.fitness == whole.fitness);
    assert_int_equal(hopeless.status, STATUS_STOPPED);
    assert_int_equal(hopeless.steps, whole.steps / 4);
    specimen_free(specimen);

    specimen = specimen_starter("task: jump", "quadruped");
    assert_int_equal(specimen_score(specimen, EFFORT_PLAIN, 100).status, STATUS_OK);
    specimen_free(specimen);
}

TEST(a_confirmation_takes_finer_steps_and_agrees_for_an_honest_gait) {
    Specimen *specimen = specimen_starter("task: swim", "snake");
    Score plain = specimen_score(specimen, EFFORT_PLAIN, 0);
    Score fine = specimen_score(specimen, EFFORT_CONFIRM, 0);
    assert_in_range(fine.steps, 3 * plain.steps + 1, 13 * plain.steps);
    assert_true(fine.fitness != plain.fitness);
    assert_near(fine.fitness, plain.fitness, 0.05 * plain.fitness);
    specimen_free(specimen);
}

TEST(lights_are_spread_evenly) {
    for (int count = 3; count <= 16; count++) {
        for (BestiaryMedium medium = BESTIARY_WATER; medium <= BESTIARY_LAND; medium++) {
            Random random = random_stream(1, "test", 0, (uint64_t)count);
            for (int a = 0; a < count; a++) {
                Vec3 light = spread_light(medium, random, a, count, 4);
                assert_near(vec3_length(light), 4, 1e-12);
                assert_true(medium == BESTIARY_WATER || light.z == 0);
                for (int b = 0; b < a; b++)
                    assert_true(
                        bestiary_distance(light, spread_light(medium, random, b, count, 4)) >
                        (medium == BESTIARY_LAND ? 8 * sin(M_PI / count) - 1e-9 : 6 / sqrt(count)));
            }
        }
    }
}

TEST(following_scores_the_approach_and_ends_on_arrival) {
    Specimen *toward =
        specimen_starter("{task: follow-water, follow: {lights: [-3, 0, 0]}}", "snake");
    Specimen *away = specimen_starter("{task: follow-water, follow: {lights: [3, 0, 0]}}", "snake");
    Score arrival = specimen_score(toward, EFFORT_PLAIN, 0);
    assert_true(arrival.simulated_seconds < 10);
    assert_near(arrival.fitness * arrival.simulated_seconds, 3 - 1, 0.02);
    assert_near(specimen_score(away, EFFORT_PLAIN, 0).fitness, 0, 0.005);
    specimen_free(toward);
    specimen_free(away);
}

/* The one sensor's value after the light has been put at `light`. */
static double sensed(const char *experiment, Vec3 light) {
    Specimen *specimen = specimen_grow(
        experiment, "nodes: [{size: [0.2, 0.2, 0.2], connections: {child: 1}}, {size:"
                    " [0.2, 0.1, 0.1], joint: twist, effectors: {from: parent.light.z}}]");
    Trial *trial = open_trial(specimen, true);
    trial->ops->place_marker(trial, &light);
    assert_true(trial->ops->step(trial));
    Frame frame;
    trial->ops->observe(trial, &frame);
    assert_string_equal(trial->stage.channel_names[2], "part.0.light.z");
    double value = frame.channels[2];
    trial->ops->close(trial, NULL);
    specimen_free(specimen);
    return value;
}

TEST(a_light_sensor_points_at_the_light_unless_blind) {
    assert_near(sensed("task: follow-water", vec3(0, 30, 40)), 0.8, 1e-5);
    assert_near(sensed("{task: follow-water, follow: {blind: true}}", vec3(0, 30, 40)), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_trials_stepped_in_turn_each_give_the_scored_fitness),
        cmocka_unit_test(the_heading_turns_the_path_and_keeps_the_speed),
        cmocka_unit_test(only_a_hopeless_trial_is_stopped),
        cmocka_unit_test(a_confirmation_takes_finer_steps_and_agrees_for_an_honest_gait),
        cmocka_unit_test(lights_are_spread_evenly),
        cmocka_unit_test(following_scores_the_approach_and_ends_on_arrival),
        cmocka_unit_test(a_light_sensor_points_at_the_light_unless_blind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
