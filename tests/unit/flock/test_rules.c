/* The three flocking rules and the motion of agents, against their definitions. */
#include "base/numbers.h"
#include "flock_fixture.h"

#define VARIED_RULES                                                                \
    "separation: {weight: {mean: 12, sd: 2}, distance: {mean: 3, sd: 0.5}}, "       \
    "alignment: {distance: 5, angle: {mean: 60, sd: 20}}, cohesion: {distance: 6, " \
    "angle: 180}"
#define OBSTACLES "obstacles: [{sphere: [3, 3], radius: 3}, {wall: [[-9, -9], [0, -2], [9, -9]]}]"

static Vec3 force_on(const Agent *agent) {
    return columns_get(agent->group->force, agent->slot);
}

static bool sees(const Agent *agent, int rule, Vec3 offset) {
    const Rule *limits = &agent->group->rules[rule];
    double cosine = vec3_dot(vec3_unit(offset), agent->heading);
    return vec3_length(offset) < quantity_at(limits->distance, agent->slot) &&
           cosine * fabs(cosine) >= quantity_at(limits->least_cosine, agent->slot);
}

/* As docs/flocks.md writes it, over all pairs, in double precision. */
static Vec3 force_by_definition(const TestFlock *test, const Agent *agent) {
    const FlockGroup *group = agent->group;
    Vec3 sums[RULE_COUNT] = {0}, force = {0};
    for (int slot = 0; slot < group->count; slot++) {
        Agent other = group_agent(group, slot);
        Vec3 offset = vec3_sub(other.position, agent->position);
        if (slot == agent->slot || vec3_length(offset) > 10) continue;
        if (group->plan->settings->occlusion &&
            obstacles_hide(test->scene.obstacles, agent->position, other.position))
            continue;
        const Vec3 terms[RULE_COUNT] = {vec3_scale(offset, -1 / vec3_dot(offset, offset)),
                                        vec3_sub(other.velocity, agent->velocity), offset};
        for (int rule = 0; rule < RULE_COUNT; rule++)
            if (sees(agent, rule, offset)) sums[rule] = vec3_add(sums[rule], terms[rule]);
    }
    Vec3 away = vec3_unit(sums[RULE_SEPARATION]);
    if (vec3_dot(away, agent->heading) < DEAD_ASTERN)
        sums[RULE_SEPARATION] = vec3_add(away, sideways(away, agent->heading));
    for (int rule = 0; rule < RULE_COUNT; rule++)
        force = vec3_add_scaled(force, vec3_unit(sums[rule]),
                                quantity_at(group->rules[rule].weight, agent->slot));
    return force;
}

static void open_variant(TestFlock *test, int variant, const char *more) {
    test_flock_open(test,
                    "{scene: {dimensions: %d, " OBSTACLES "}, groups: {a: {count: %d, start: [40, "
                    "40, 20], occlusion: %s, " VARIED_RULES "%s}}}",
                    2 + variant % 2, variant & 2 ? 403 : 99, variant & 4 ? "true" : "false", more);
}

TEST(the_kernels_and_the_grid_agree_with_brute_force) {
    TestFlock test = {0};
    for (int variant = 0; variant < 8; variant++) {
        open_variant(&test, variant, "");
        FlockGroup *group = &test.flock->groups[0];
        flock_think(test.flock, group);
        for (int slot = 0; slot < group->count; slot++) {
            Agent agent = group_agent(group, slot);
            assert_near(gap_between(force_on(&agent), force_by_definition(&test, &agent)), 0, 0.01);
        }
    }
    test_flock_close(&test);
}

TEST(every_vector_path_gives_the_same_bits) {
    if (!avx2_kernels()) skip(); /* this processor has only the one path */
    TestFlock narrow = {0}, wide = {0};
    for (int variant = 0; variant < 8; variant++) {
        const char *more = variant % 3 ? ", min_speed: {mean: 5, sd: 1}" : ", think_rate: 20";
        open_variant(&narrow, variant, more);
        open_variant(&wide, variant, more);
        narrow.flock->kernels = &baseline_kernels;
        wide.flock->kernels = avx2_kernels();
        test_flock_run(&narrow, 0.5);
        test_flock_run(&wide, 0.5);
        const FlockGroup *a = &narrow.flock->groups[0], *b = &wide.flock->groups[0];
        for (int c = 0; c < a->table.count; c++)
            assert_memory_equal(*a->table.columns[c], *b->table.columns[c],
                                a->count * sizeof(float));
    }
    test_flock_close(&narrow);
    test_flock_close(&wide);
}

/* The force on an agent that flies along x, from one neighbour that flies along y. */
static Vec3 force_from(const char *settings, Vec3 neighbour) {
    TestFlock test = {0};
    test_flock_open(
        &test, "{scene: {obstacles: [{wall: [[-5, -1], [5, -1]]}]}, groups: {a: {count: 2, %s}}}",
        settings);
    test_flock_place(&test, 0, 0, vec3(0, 0, 0), vec3(3, 0, 0));
    test_flock_place(&test, 0, 1, neighbour, vec3(0, 4, 0));
    flock_think(test.flock, &test.flock->groups[0]);
    Vec3 force = columns_get(test.flock->groups[0].force, 0);
    test_flock_close(&test);
    return force;
}

#define assert_force(settings, neighbour, expected) \
    assert_near(gap_between(force_from(settings, neighbour), expected), 0, 1e-5)

TEST(each_rule_is_a_unit_vector_times_its_weight) {
    assert_force("separation: 12", vec3(0, 2, 0), vec3(0, -12, 0));
    assert_force("cohesion: 7", vec3(0, 0, 2), vec3(0, 0, 7));
    assert_force("alignment: 10", vec3(2, 0, 0), vec3(-6, 8, 0));
}

TEST(a_rule_sees_only_within_its_distance_and_angle) {
    assert_force("cohesion: {distance: 1.9}", vec3(2, 0, 0), vec3(0, 0, 0));
    assert_force("cohesion: {angle: 89}", vec3(0, 2, 0), vec3(0, 0, 0));
    assert_force("cohesion: {angle: 91}", vec3(0, 2, 0), vec3(0, 8, 0));
    assert_force("cohesion: {angle: 179}", vec3(-2, 0, 0), vec3(0, 0, 0));
    assert_force("cohesion: {angle: 180}", vec3(-2, 0, 0), vec3(-8, 0, 0));
}

TEST(an_obstacle_hides_a_neighbour_only_under_occlusion) {
    assert_force("cohesion: 8", vec3(0, -2, 0), vec3(0, -8, 0));
    assert_force("cohesion: 8, occlusion: true", vec3(0, -2, 0), vec3(0, 0, 0));
    assert_force("cohesion: 8, occlusion: true", vec3(0, 2, 0), vec3(0, 8, 0));
}

TEST(priority_serves_each_behaviour_from_what_is_left) {
#define RIVALS "max_force: 10, separation: 8, cohesion: 8"
    assert_force(RIVALS, vec3(0, 2, 0), vec3(0, 0, 0));
    assert_force(RIVALS ", combine: priority", vec3(0, 2, 0), vec3(0, -6, 0));
    assert_force(RIVALS ", combine: priority, priority: [cohesion]", vec3(0, 2, 0), vec3(0, 6, 0));
}

TEST(groups_notice_each_other_only_when_told_to) {
    const char *const settings[] = {"separation: 5", "separation: {weight: 5, others: [b]}",
                                    "separation: 5, flocks_with: [b]"};
    const double expected[] = {0, -5, 3};
    TestFlock test = {0};
    for (int i = 0; i < COUNT_OF(settings); i++) {
        test_flock_open(&test,
                        "groups: {a: {count: 1, start: [0, 0], heading: [1, 0], cohesion: 8, %s}, "
                        "b: {count: 1, start: [0, 0], centre: [0, 2]}}",
                        settings[i]);
        test_flock_run(&test, 0);
        assert_near(test.flock->groups[0].force[1][0], expected[i], 1e-5);
    }
    test_flock_close(&test);
}

TEST(agents_keep_to_their_own_limits_of_speed_and_force) {
    TestFlock test = {0};
    test_flock_open(&test, "groups: {a: {count: 300, min_speed: 4, max_speed: {mean: 8, sd: 1}, "
                           "max_force: 5, separation: 90, cohesion: 60, seek: {target: [0, 0]}}}");
    double top_speeds[300];
    for (int id = 0; id < 300; id++) top_speeds[id] = test_flock_agent(&test, 0, id).max_speed;
    assert_near(numbers_mean(top_speeds, 300), 8, 0.2);
    assert_near(numbers_deviation(top_speeds, 300), 1, 0.15);
    for (int step = 0; step < 60; step++) {
        Agent before = test_flock_agent(&test, 0, step);
        test_flock_run(&test, 0);
        Agent after = test_flock_agent(&test, 0, step);
        assert_near(after.max_speed, top_speeds[step], 0);
        assert_near(vec3_length(after.velocity), (4 + after.max_speed) / 2,
                    (after.max_speed - 4) / 2 + 1e-5);
        assert_near(gap_between(after.velocity, before.velocity), 0, 5.0 / 60 + 1e-5);
    }
    test_flock_close(&test);
}

TEST(agents_think_in_turn_and_hold_their_force_meanwhile) {
    enum { COUNT = 240, PERIOD = 6 };
    TestFlock test = {0};
    test_flock_open(&test, "groups: {a: {count: %d, think_rate: 10, cohesion: {angle: 180}}}",
                    COUNT);
    Vec3 forces[COUNT] = {0};
    int thoughts[COUNT] = {0};
    for (int step = 0; step <= PERIOD; step++) {
        test_flock_run(&test, 0);
        int thinkers = 0;
        for (int id = 0; id < COUNT; id++) {
            Agent agent = test_flock_agent(&test, 0, id);
            bool changed = gap_between(force_on(&agent), forces[id]) > 0;
            forces[id] = force_on(&agent);
            thinkers += changed;
            thoughts[id] += changed;
        }
        assert_int_equal(thinkers, step == 0 ? COUNT : COUNT / PERIOD);
    }
    for (int id = 0; id < COUNT; id++) assert_int_equal(thoughts[id], 2);
    test_flock_close(&test);
}

TEST(agents_on_one_spot_with_one_velocity_part) {
    TestFlock test = {0};
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        test_flock_open(&test,
                        "{scene: {dimensions: %d}, groups: {a: {count: 200, start: [0, 0, 0], "
                        "heading: [1, 0], min_speed: 6, separation: {}, alignment: 1}}}",
                        dimensions);
        test_flock_run(&test, 4);
        assert_near(test_flock_measure(&test, 0, FLOCK_COLLISIONS), 0, 0.02);
    }
    test_flock_close(&test);
}

TEST(a_single_agent_flies_straight) {
    TestFlock test = {0};
    test_flock_open(&test, "groups: {a: {count: 1, start: [0, 0, 0], heading: [0, 0, 1], "
                           "start_speed: 5, separation: {}, alignment: {}, cohesion: {}}}");
    assert_near(test_flock_measure(&test, 1, FLOCK_POLARISATION), 1, 1e-6);
    assert_true(isnan(test_flock_measure(&test, 1, FLOCK_NEAREST_NEIGHBOUR)));
    assert_near(gap_between(test_flock_agent(&test, 0, 0).position, vec3(0, 0, 10)), 0, 1e-3);
    test_flock_close(&test);
}

TEST(an_exactly_head_on_pair_passes_without_touching) {
    const char *const settings[] = {"min_speed: 6, separation: {}", "separation: {weight: 9}",
                                    "min_speed: 6, unaligned_avoidance: {}"};
    const Vec3 directions[] = {{1, 0, 0}, {0, 0, 1}};
    TestFlock test = {0};
    for (int i = 0; i < 2 * COUNT_OF(settings); i++) {
        test_flock_open(&test, "groups: {a: {count: 2, %s}}", settings[i / 2]);
        Vec3 way = directions[i % 2];
        test_flock_place(&test, 0, 0, vec3_scale(way, -10), vec3_scale(way, 7));
        test_flock_place(&test, 0, 1, vec3_scale(way, 10), vec3_scale(way, -7));
        assert_near(test_flock_measure(&test, 4, FLOCK_COLLISIONS), 0, 0);
        assert_true(vec3_dot(test_flock_agent(&test, 0, 0).position, way) > 1);
    }
    test_flock_close(&test);
}

TEST(nothing_gets_through_a_wall_or_out_of_the_box_at_any_setting) {
    Random random = random_stream(3, "absurd", 0, 0);
    TestFlock test = {0};
    for (int round = 0; round < 60; round++) {
        double speed = pow(10, random_between(&random, 0, 3.5));
        test_flock_open(
            &test,
            "{scene: {dimensions: %d, box: [30, 30, 6], obstacles: [{wall: [[-5, -5], [9, 0], [-5, "
            "5], [-5, -5]]}, {sphere: [5, 0.5], radius: 1}, {box: [-4, 0], size: [1, 2, 9]}]}, "
            "groups: {a: {count: 12, start: [3, 3, 3], radius: %g, min_speed: %g, max_speed: %g, "
            "max_force: 1e5, separation: %g, seek: {weight: %g, target: [14, 0]}, wander: %g}}}",
            2 + round % 2, pow(10, random_between(&random, -2.5, 0)), round % 3 ? 0 : speed, speed,
            pow(10, random_between(&random, 0, 5)), pow(10, random_between(&random, 0, 5)),
            pow(10, random_between(&random, 0, 4)));
        for (int step = 0; step < 120; step++) {
            test_flock_run(&test, 0);
            for (int id = 0; id < 12; id++) {
                Vec3 at = test_flock_agent(&test, 0, id).position;
                require(at.x > -5 && fabs(at.y) < (9 - at.x) * 5 / 14 && fabs(at.z) <= 3);
                require(obstacles_nearest(test.scene.obstacles, at).distance > 0);
                require(round % 2 == 1 || at.z == 0);
            }
        }
    }
    test_flock_close(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_kernels_and_the_grid_agree_with_brute_force),
        cmocka_unit_test(every_vector_path_gives_the_same_bits),
        cmocka_unit_test(each_rule_is_a_unit_vector_times_its_weight),
        cmocka_unit_test(a_rule_sees_only_within_its_distance_and_angle),
        cmocka_unit_test(an_obstacle_hides_a_neighbour_only_under_occlusion),
        cmocka_unit_test(priority_serves_each_behaviour_from_what_is_left),
        cmocka_unit_test(groups_notice_each_other_only_when_told_to),
        cmocka_unit_test(agents_keep_to_their_own_limits_of_speed_and_force),
        cmocka_unit_test(agents_think_in_turn_and_hold_their_force_meanwhile),
        cmocka_unit_test(agents_on_one_spot_with_one_velocity_part),
        cmocka_unit_test(a_single_agent_flies_straight),
        cmocka_unit_test(an_exactly_head_on_pair_passes_without_touching),
        cmocka_unit_test(nothing_gets_through_a_wall_or_out_of_the_box_at_any_setting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
