/* The world against closed forms and conservation laws. */
#include "specimens.h"

#include "creature/settle.h"

static const char box[] = "nodes: [{size: [0.5, 0.4, 0.2]}]";

static Specimen *arm(const char *experiment, const char *joint, const char *limits) {
    Buffer genome = {0};
    buffer_print(&genome,
                 "nodes: [{size: [0.4, 0.3, 0.3], connections: {child: 1}},"
                 " {size: [0.5, 0.1, 0.1], joint: %s, limits: %s}]",
                 joint, limits);
    Specimen *specimen = specimen_grow(experiment, buffer_text(&genome));
    buffer_free(&genome);
    return specimen;
}

TEST(a_box_falls_freely) {
    Specimen *specimen = specimen_grow("{task: walk, world: {substeps: 20}}", box);
    Bench bench = specimen_bench(specimen);
    occupant_move(bench.occupant, QUAT_IDENTITY, vec3(0, 0, 10));
    run_bench(bench, 60, 0);
    assert_near(occupant_part(bench.occupant, 0).velocity.z, -9.81, 1e-9);
    assert_near(bench.state->centre.z, 10 - 9.81 / 2, 0.005);
    world_free(bench.world);
    specimen_free(specimen);
}

/* The speed after 1 s of a box that starts at 2 m/s along x. */
static double coast(const char *experiment) {
    Specimen *specimen = specimen_grow(experiment, box);
    Bench bench = specimen_bench(specimen);
    occupant_set_velocity(bench.occupant, vec3(2, 0, 0));
    run_bench(bench, 60, 0);
    double speed = occupant_part(bench.occupant, 0).velocity.x;
    world_free(bench.world);
    specimen_free(specimen);
    return speed;
}

TEST(a_box_slows_under_drag) {
    double area = 0.4 * 0.2, mass = 40, k = 0.5 * 1000 * area / mass;
    assert_near(coast("{task: swim, world: {substeps: 20}}"), 2 / (1 + k * 2), 1e-3);
    assert_near(coast("{task: swim, world: {substeps: 20, drag: 0, viscosity: 500}}"),
                2 * exp(-500 * area / mass), 1e-3);
}

TEST(drag_never_reverses_a_face) {
    assert_near(coast("{task: swim, world: {drag: 100, viscosity: 1e6}}"), 0, 1e-12);
}

TEST(a_box_sinks_into_the_ground_alike_at_any_step) {
    const char *experiments[] = {"task: walk", "{task: walk, world: {substeps: 11}}"};
    for (int i = 0; i < 2; i++) {
        Specimen *specimen = specimen_grow(experiments[i], box);
        Bench bench = specimen_bench(specimen);
        occupant_move(bench.occupant, QUAT_IDENTITY, vec3(0, 0, 0.5));
        run_bench(bench, 120, 0);
        assert_near(bench.state->lowest, -9.81 / (4 * GROUND_STIFFNESS), 1e-5);
        assert_int_equal(bench.state->contacts[0], 1 << 5);
        world_free(bench.world);
        specimen_free(specimen);
    }
}

TEST(a_box_slides_as_far_in_every_direction) {
    Specimen *specimen = specimen_grow("{task: walk, world: {substeps: 8, friction: 0.5}}", box);
    for (int angle = 0; angle <= 90; angle += 15) {
        Bench bench = specimen_bench(specimen);
        occupant_move(bench.occupant, QUAT_IDENTITY, vec3(0, 0, 0.1));
        run_bench(bench, 30, 0);
        occupant_set_velocity(bench.occupant,
                              vec3(3 * cos(radians(angle)), 3 * sin(radians(angle)), 0));
        run_bench(bench, 60, 0);
        Vec3 end = bench.state->centre;
        assert_near(hypot(end.x, end.y), 3 * 3 / (2 * 0.5 * 9.81), 0.02);
        world_free(bench.world);
    }
    specimen_free(specimen);
}

TEST(momentum_is_kept_without_drag) {
    const char *experiments[] = {
        "{task: swim, world: {drag: 0}}", "{task: swim, world: {drag: 0, solver: iterative}}",
        "{task: swim, world: {drag: 0, substeps: 4}, creature: {effector: torque, strength: 20}}"};
    for (int i = 0; i < COUNT_OF(experiments); i++) {
        Specimen *specimen = specimen_starter(experiments[i], "snake");
        Bench bench = specimen_bench(specimen);
        Vec3 start = bench.state->centre, velocity = vec3(0.3, -0.2, 0.1);
        occupant_set_velocity(bench.occupant, velocity);
        for (int stroke = 0; stroke < 4; stroke++) run_bench(bench, 30, stroke % 2 ? 0.2 : -0.2);
        assert_true(bench.state->effort > 0.01);
        assert_near_vector(bench.state->centre, vec3_add_scaled(start, velocity, 2), 1e-9);
        world_free(bench.world);
        specimen_free(specimen);
    }
}

static double fitness_of(const char *experiment, const char *starter) {
    Specimen *specimen = specimen_starter(experiment, starter);
    Score score = specimen_score(specimen, EFFORT_PLAIN, 0);
    specimen_free(specimen);
    assert_int_equal(score.status, STATUS_OK);
    return score.fitness;
}

TEST(nothing_swims_without_drag) {
    assert_true(fitness_of("task: swim", "snake") > 0.3);
    assert_true(fitness_of("task: swim", "fish") > 0.2);
    assert_near(fitness_of("{task: swim, world: {drag: 0}}", "snake"), 0, 1e-9);
    assert_near(fitness_of("{task: swim, world: {drag: 0}}", "fish"), 0, 1e-9);
}

TEST(nothing_walks_or_jumps_without_muscles) {
    assert_true(fitness_of("task: walk", "quadruped") > 0.2);
    const char *starters[] = {"quadruped", "snake", "fish"};
    for (int i = 0; i < COUNT_OF(starters); i++) {
        assert_near(fitness_of("{task: walk, creature: {strength: 0}}", starters[i]), 0, 0.005);
        assert_near(fitness_of("{task: jump, creature: {strength: 0}}", starters[i]), 0, 0);
    }
}

TEST(every_joint_reaches_its_targets) {
    const char *limits[] = {"", "[[-20, 50]]", "[[-20, 50], [-30, 40]]",
                            "[[-20, 50], [-30, 40], [-10, 60]]"};
    const double reached[2][3] = {{-20, -30, -10}, {50, 40, 60}};
    for (JointType joint = JOINT_REVOLUTE; joint < JOINT_TYPE_COUNT; joint++) {
        Specimen *specimen = arm("task: swim", joint_names[joint], limits[joint_freedoms(joint)]);
        const Part *part = &specimen->creature.body.parts[1];
        Bench bench = specimen_bench(specimen);
        for (int side = 0; side < 2; side++) {
            run_bench(bench, 120, side ? 1 : -1);
            Quat expected = QUAT_IDENTITY;
            for (int i = 0; i < part->freedoms; i++) {
                assert_near(degrees(bench.state->angles[i]), reached[side][i], 0.01);
                expected =
                    quat_multiply(expected, quat_about(part->axes[i], radians(reached[side][i])));
            }
            Quat turn = quat_multiply(quat_inverse(occupant_part_rotation(bench.occupant, 0)),
                                      occupant_part_rotation(bench.occupant, 1));
            assert_near(fabs(quat_multiply(quat_inverse(expected), turn).w), 1, 1e-6);
        }
        world_free(bench.world);
        specimen_free(specimen);
    }
}

TEST(a_limit_stops_a_joint_without_a_bounce) {
    Specimen *specimen =
        arm("{task: swim, world: {drag: 0}, creature: {effector: torque, strength: 2000}}",
            "revolute", "[-20, 30]");
    Bench bench = specimen_bench(specimen);
    double widest = 0;
    for (int tick = 0; tick < 90; tick++) {
        run_bench(bench, 1, 1);
        double angle = degrees(bench.state->angles[0]);
        assert_true(angle > widest - 0.1);
        widest = fmax(widest, angle);
    }
    assert_near(widest, 30, 0.1);
    world_free(bench.world);
    specimen_free(specimen);
}

TEST(a_muscle_is_no_stronger_than_its_cross_section_allows) {
    Specimen *specimen =
        arm("{task: swim, world: {drag: 0, substeps: 10}, creature: {strength: 100}}", "twist",
            "[-90, 90]");
    Bench bench = specimen_bench(specimen);
    run_bench(bench, 1, 1);
    double torque = 100 * pow(0.5 * 0.1, 1.5), inertia = 5 * (0.1 * 0.1 + 0.1 * 0.1) / 12;
    assert_near(occupant_part(bench.occupant, 1).spin.x, torque / inertia * TICK, 1e-4);
    double turned = bench.state->angles[0];
    assert_near(bench.state->effort, torque * turned, 1e-4);
    world_free(bench.world);
    specimen_free(specimen);
}

TEST(a_part_cannot_swing_through_its_parent) {
    Specimen *specimen = specimen_grow(
        "task: swim", "nodes: [{size: [0.2, 1, 0.5], connections: {child: 1}},"
                      " {size: [0.4, 0.06, 0.06], joint: revolute, limits: [-120, 120]}]");
    Bench bench = specimen_bench(specimen);
    run_bench(bench, 120, 1);
    assert_near(degrees(bench.state->angles[0]), 90 - degrees(atan(0.03 / 0.2)), 1);
    assert_int_equal(bench.state->contacts[0], 1 << 0);
    world_free(bench.world);
    specimen_free(specimen);
}

/* Two segments on each side, with every sensor in play. */
TEST(a_mirrored_limb_moves_as_a_mirror_image) {
    for (JointType joint = JOINT_REVOLUTE; joint < JOINT_TYPE_COUNT; joint++) {
        const char *effectors[] = {"", "{from: neuron.0}", "{from: neuron.0}, {from: light.y}",
                                   "{from: neuron.0}, {from: light.y}, {from: angle.0}"};
        Buffer genome = {0};
        buffer_print(&genome,
                     "nodes: [{size: [0.6, 0.3, 0.2], connections: {child: 1, face: +y, twin: true,"
                     "  reflection: y, position: [0.3, -0.5], orientation: [20, 10, -25]}},"
                     " {size: [0.3, 0.1, 0.06], joint: %s, recursive_limit: 2, effectors: [%s],"
                     "  connections: {child: 1, orientation: [15, 0, 10]},"
                     "  neurons: {function: oscillate-wave, inputs: [1, {from: light.z}, 0.6]}}]",
                     joint_names[joint], effectors[joint_freedoms(joint)]);
        Specimen *specimen = specimen_grow("task: follow-water", buffer_text(&genome));
        Conditions conditions = {specimen->model->settings.world, .light = vec3(3, 0, 2)};
        World *water = creature_world(specimen->model, &conditions);
        CreatureTrial trial;
        creature_trial_begin(&trial, water, specimen->model, &specimen->creature, &conditions);
        for (int tick = 0; tick < 100; tick++) creature_trial_tick(&trial, water);
        assert_true(trial.status == STATUS_OK && trial.state.effort > 1);
        for (int p = 1; p <= 2; p++) {
            PartState plain = occupant_part(trial.occupant, p);
            PartState twin = occupant_part(trial.occupant, p + 2);
            Vec3 at = plain.position, up = plain.axes[2];
            assert_near_vector(twin.position, vec3(at.x, -at.y, at.z), 1e-6);
            assert_near_vector(twin.axes[2], vec3(up.x, -up.y, up.z), 1e-6);
        }
        creature_trial_end(&trial);
        world_free(water);
        specimen_free(specimen);
        buffer_free(&genome);
    }
}

TEST(a_tall_box_settles_before_its_trial) {
    Specimen *specimen = specimen_grow("task: walk", "nodes: [{size: [0.05, 0.05, 1]}]");
    Bench bench = specimen_bench(specimen);
    assert_int_equal(settle(bench.world, bench.occupant), STATUS_OK);
    Vec3 start = bench.state->centre;
    run_bench(bench, 300, 0);
    assert_near_vector(bench.state->centre, start, 0.005);
    world_free(bench.world);
    specimen_free(specimen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_falls_freely),
        cmocka_unit_test(a_box_slows_under_drag),
        cmocka_unit_test(drag_never_reverses_a_face),
        cmocka_unit_test(a_box_sinks_into_the_ground_alike_at_any_step),
        cmocka_unit_test(a_box_slides_as_far_in_every_direction),
        cmocka_unit_test(momentum_is_kept_without_drag),
        cmocka_unit_test(nothing_swims_without_drag),
        cmocka_unit_test(nothing_walks_or_jumps_without_muscles),
        cmocka_unit_test(every_joint_reaches_its_targets),
        cmocka_unit_test(a_limit_stops_a_joint_without_a_bounce),
        cmocka_unit_test(a_muscle_is_no_stronger_than_its_cross_section_allows),
        cmocka_unit_test(a_part_cannot_swing_through_its_parent),
        cmocka_unit_test(a_mirrored_limb_moves_as_a_mirror_image),
        cmocka_unit_test(a_tall_box_settles_before_its_trial),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
