/* The joint-space engine beside its baseline twin, and beside ODE. */
#include "specimens.h"

enum { TICKS = 90 };

typedef struct {
    Status status;
    OccupantState state;
    PartState last_part;
} Ending;

static Ending run_in(const Engine *engine, const CreatureModel *model, const Creature *creature) {
    Conditions conditions = conditions_for(model, &(Job){0}, 0, 0);
    conditions.engine = engine;
    World *world = creature_world(model, &conditions);
    CreatureTrial trial;
    creature_trial_begin(&trial, world, model, creature, &conditions);
    for (int tick = 0; tick < TICKS; tick++) creature_trial_tick(&trial, world);
    Ending ending = {trial.status, *occupant_state(trial.occupant),
                     occupant_part(trial.occupant, creature->body.part_count - 1)};
    creature_trial_end(&trial);
    world_free(world);
    return ending;
}

static void assert_same_bits(Ending a, Ending b) {
    assert_int_equal(a.status, b.status);
    assert_int_equal(a.state.steps, b.state.steps);
    if (a.status == STATUS_NOT_FINITE) return;
    assert_memory_equal(a.state.angles, b.state.angles, sizeof a.state.angles);
    assert_memory_equal(a.state.contacts, b.state.contacts, sizeof a.state.contacts);
    assert_memory_equal(&a.last_part, &b.last_part, sizeof a.last_part);
    assert_near(a.state.effort, b.state.effort, 0);
}

TEST(vector_and_baseline_code_give_the_same_bits) {
    enum { BODIES = 25 };
    const char *experiments[] = {
        "task: swim", "task: walk", "{task: walk, creature: {effector: torque, strength: 2000}}",
        "{task: follow-land, world: {substeps: 2}, creature: {min_parts: 12, max_parts: 32}}"};
    for (int e = 0; e < COUNT_OF(experiments); e++) {
        Specimen *specimen = specimen_starter(experiments[e], "fish");
        const GenomeKind *kind = &specimen->experiment->task.genomes;
        int worked = 0;
        for (int i = 0; i < BODIES; i++) {
            Random random = random_stream(1, "test", (uint64_t)e, (uint64_t)i);
            Buffer genome = {0};
            kind->random(kind->context, &random, &genome);
            Creature creature;
            creature_grow(specimen->model, buffer_bytes(&genome), 0, &creature);
            Ending wide = run_in(&joint_space_engine, specimen->model, &creature);
            assert_same_bits(wide,
                             run_in(&joint_space_baseline_engine, specimen->model, &creature));
            worked += wide.status == STATUS_OK && wide.state.effort > 0;
            creature_free(&creature);
            buffer_free(&genome);
        }
        assert_true(worked >= 2);
        specimen_free(specimen);
    }
}

TEST(the_engines_agree_on_the_starters_at_fine_steps) {
    const char *cases[][2] = {
        {"{task: swim, world: {substeps: 10}}", "snake"},
        {"{task: swim, world: {substeps: 10}}", "fish"},
        {"{task: swim, world: {substeps: 10}, creature: {effector: torque, strength: 300}}",
         "fish"},
        {"{task: walk, world: {substeps: 10, solver: exact}}", "quadruped"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Specimen *specimen = specimen_starter(cases[i][0], cases[i][1]);
        Ending fast = run_in(&joint_space_engine, specimen->model, &specimen->creature);
        Ending ode = run_in(&ode_engine, specimen->model, &specimen->creature);
        assert_true(fast.status == STATUS_OK && ode.status == STATUS_OK);
        assert_near_vector(fast.state.centre, ode.state.centre, 0.04);
        assert_near(fast.state.effort / ode.state.effort, 1, 0.05);
        specimen_free(specimen);
    }
}

/* Within one step, a strong muscle gives a resting corner more speed than any look ahead allows
 * for. */
TEST(a_corner_that_is_flung_at_the_ground_is_caught) {
    Specimen *specimen = specimen_grow(
        "{task: walk, creature: {strength: 1e6}}",
        "nodes: [{size: [1, 1, 0.2], connections: {child: 1, orientation: [90, 0, 0]}},"
        " {size: [1, 0.1, 0.1], joint: revolute, limits: [-90, 90]}]");
    for (int side = -1; side <= 1; side += 2) {
        Bench bench = specimen_bench(specimen);
        occupant_move(bench.occupant, QUAT_IDENTITY, vec3(0, 0, 0.1));
        run_bench(bench, 30, 0);
        run_bench(bench, 1, side);
        assert_true(bench.state->lowest > -0.06);
        world_free(bench.world);
    }
    specimen_free(specimen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vector_and_baseline_code_give_the_same_bits),
        cmocka_unit_test(the_engines_agree_on_the_starters_at_fine_steps),
        cmocka_unit_test(a_corner_that_is_flung_at_the_ground_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
