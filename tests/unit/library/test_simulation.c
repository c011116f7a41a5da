#include "bestiary/simulation.h"
#include "testing.h"

#define SNAKE SOURCE_DIR "/genomes/starters/snake.json"

static BestiarySimulation *open_subject(const char *subject, BestiarySimulationOptions options) {
    BestiaryError error = {0};
    BestiarySimulation *simulation = bestiary_simulation_open(subject, &options, &error);
    if (!simulation) FAIL_TEST("%s", error.message);
    return simulation;
}

static BestiaryVector first_position(BestiarySimulation *simulation) {
    int count = 0;
    const BestiaryShape *shapes = bestiary_simulation_shapes(simulation, &count);
    require(count > 1);
    return shapes[0].position;
}

static const char *const one_second[] = {"world.duration=1", NULL};

TEST(two_creatures_stepped_in_turn_do_not_disturb_each_other) {
    BestiarySimulation *timed =
        open_subject(SNAKE, (BestiarySimulationOptions){.settings = one_second});
    BestiarySimulation *endless =
        open_subject(SNAKE, (BestiarySimulationOptions){.settings = one_second, .endless = true});
    BestiaryVector start = first_position(timed);
    while (bestiary_simulation_step(timed)) assert_true(bestiary_simulation_step(endless));
    assert_near(bestiary_simulation_time(timed), 1, 1e-9);
    assert_true(bestiary_distance(start, first_position(timed)) > 0.01);
    assert_near(bestiary_distance(first_position(timed), first_position(endless)), 0, 0);
    assert_true(bestiary_simulation_step(endless));

    assert_non_null(bestiary_simulation_channel_name(timed, 0));
    assert_true(isfinite(bestiary_simulation_channel(timed, 0)));
    assert_true(isnan(bestiary_simulation_channel(timed, 100000)));
    assert_false(bestiary_simulation_place_marker(timed, &start));
    bestiary_simulation_close(timed);
    bestiary_simulation_close(endless);
}

TEST(a_flock_reacts_to_the_hosts_predator) {
    const char *flock = SOURCE_DIR "/experiments/flock.yaml";
    const char *const settings[] = {"scene.warmup=0", NULL};
    BestiarySimulation *calm =
        open_subject(flock, (BestiarySimulationOptions){.settings = settings});
    BestiarySimulation *hunted =
        open_subject(flock, (BestiarySimulationOptions){.settings = settings});
    assert_false(bestiary_simulation_place_marker(hunted, &(BestiaryVector){NAN, 0, 0}));
    for (int i = 0; i < 30; i++) {
        BestiaryVector predator = first_position(hunted);
        predator.z += 1;
        assert_true(bestiary_simulation_place_marker(hunted, &predator));
        assert_true(bestiary_simulation_step(calm) && bestiary_simulation_step(hunted));
    }
    assert_true(first_position(hunted).z < first_position(calm).z - 0.1);
    bestiary_simulation_close(calm);
    bestiary_simulation_close(hunted);
}

TEST(a_bad_subject_is_named) {
    BestiaryError error = {0};
    assert_null(bestiary_simulation_open("absent.json", NULL, &error));
    assert_contains(error.message, "absent.json");
    assert_int_equal(error.status, 2);
    assert_null(bestiary_simulation_open(SNAKE, &(BestiarySimulationOptions){.trial = 1}, &error));
    assert_contains(error.message, "expected a trial from 0 to 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_creatures_stepped_in_turn_do_not_disturb_each_other),
        cmocka_unit_test(a_flock_reacts_to_the_hosts_predator),
        cmocka_unit_test(a_bad_subject_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
