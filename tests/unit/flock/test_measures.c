/* Flock measures, on shapes whose values are known, and on real fish. */
#include "flock/recorded.h"
#include "flock_fixture.h"

static CensusResult ring(double tangential, double forward) {
    enum { COUNT = 24 };
    FlockCensus census = {0};
    census_clear(&census, COUNT);
    for (int i = 0; i < COUNT; i++) {
        double c = cos(2 * M_PI * i / COUNT), s = sin(2 * M_PI * i / COUNT);
        Vec3 heading = vec3(forward, -s * tangential, c * tangential);
        census_add(&census, (CensusAgent){vec3(5, 3 + 10 * c, 10 * s), heading, 2, 0.25, true});
    }
    CensusResult result = census_take(&census, 3);
    census_free(&census);
    return result;
}

TEST(a_turning_ring_mills_and_a_travelling_one_is_polarised) {
    CensusResult mill = ring(1, 0), helix = ring(0.6, 0.8);
    assert_near(mill.milling, 1, 1e-6);
    assert_near(mill.polarisation, 0, 1e-6);
    assert_near(mill.nearest_neighbour, 20 * sin(M_PI / 24), 1e-5);
    assert_near(mill.spread, 10, 1e-5);
    assert_near(mill.speed, 2, 0);
    assert_near(mill.subflocks, 1, 0);
    assert_near(helix.milling, 0.6, 1e-6);
    assert_near(helix.polarisation, 0.8, 1e-6);
}

enum { CROWD = 400 };

static void flood(const CensusAgent *agents, int i, double link, bool *reached) {
    reached[i] = true;
    for (int j = 0; j < CROWD; j++)
        if (!reached[j] && agents[j].counted &&
            gap_between(agents[i].position, agents[j].position) <= link)
            flood(agents, j, link, reached);
}

static CensusResult by_brute_force(const CensusAgent *agents, double link) {
    CensusResult result = {0};
    bool reached[CROWD] = {0};
    int count = 0;
    for (int i = 0; i < CROWD; i++) {
        if (!agents[i].counted) continue;
        double nearest = INFINITY;
        bool overlaps = false;
        for (int j = 0; j < CROWD; j++) {
            double gap = j == i ? INFINITY : gap_between(agents[i].position, agents[j].position);
            if (agents[j].counted) nearest = fmin(nearest, gap);
            overlaps |= gap < agents[i].radius + agents[j].radius;
        }
        count++;
        result.nearest_neighbour += nearest;
        result.collisions += overlaps;
        result.subflocks += !reached[i];
        flood(agents, i, link, reached);
    }
    result.nearest_neighbour /= count;
    result.collisions /= count;
    return result;
}

TEST(neighbours_collisions_and_subflocks_agree_with_brute_force) {
    Random random = random_stream(5, "census", 0, 0);
    FlockCensus census = {0};
    for (int round = 0; round < 6; round++) {
        CensusAgent agents[CROWD];
        census_clear(&census, CROWD);
        for (int i = 0; i < CROWD; i++) {
            double distance = pow(10, random_between(&random, 0.5, 1.2 + round / 2.0));
            agents[i] = (CensusAgent){
                .position = vec3_scale(random_direction(&random, 2 + round % 2), distance),
                .radius = random_between(&random, 0.1, 1),
                .counted = i % 9 != 0};
            census_add(&census, agents[i]);
        }
        double link = 0.7 + round;
        CensusResult found = census_take(&census, link), expected = by_brute_force(agents, link);
        assert_near(found.nearest_neighbour / expected.nearest_neighbour, 1, 1e-5);
        assert_near(found.collisions, expected.collisions, 0);
        assert_near(found.subflocks, expected.subflocks, 0);
    }
    census_free(&census);
}

TEST(those_who_never_arrive_count_with_the_time_that_they_would_still_need) {
    TestFlock test = {0};
    test_flock_open(&test, "{scene: {duration: 4}, groups: {a: {count: 2, max_speed: 5, "
                           "destination: {centre: [12, 0], leave: true}}}}");
    test_flock_place(&test, 0, 0, vec3(0, 0, 0), vec3(5, 0, 0));
    test_flock_place(&test, 0, 1, vec3(0, 0, 0), vec3(-5, 0, 0));
    assert_near(test_flock_measure(&test, 4, FLOCK_ARRIVAL_TIME), (2 + (4 + 6)) / 2.0, 0.02);
    assert_near(test_flock_measure(&test, 0, FLOCK_ARRIVALS), 0.5, 0);
    assert_int_equal(test.flock->groups[0].count, 1);
    test_flock_close(&test);
}

TEST(the_sticklebacks_give_their_known_figures) {
    if (!getenv("BESTIARY_DATA")) {
        print_message("BESTIARY_DATA does not name the folder with the recordings\n");
        skip();
    }
    Arena arena = {0};
    RecordingOptions options = {
        .file = arena_print(&arena, "%s/fish/sticklebacks.csv", getenv("BESTIARY_DATA")),
        .unit = UNIT_PX,
        .fps = 15};
    Recording recording;
    assert_ok(recording_load(&options, NULL, &recording, &error));
    double measures[FLOCK_MEASURE_COUNT];
    assert_refused(flock_recording_measures(&recording, 301, measures, &error), "no headings");
    assert_ok(flock_recording_measures(&recording, 3, measures, &error));
    assert_near(measures[FLOCK_POLARISATION], 0.879, 0.0005);
    assert_near(measures[FLOCK_MILLING], 0.303, 0.0005);
    assert_near(measures[FLOCK_NEAREST_NEIGHBOUR], 69, 0.5);
    recording_free(&recording);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turning_ring_mills_and_a_travelling_one_is_polarised),
        cmocka_unit_test(neighbours_collisions_and_subflocks_agree_with_brute_force),
        cmocka_unit_test(those_who_never_arrive_count_with_the_time_that_they_would_still_need),
        cmocka_unit_test(the_sticklebacks_give_their_known_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
