/* Islands under scores that arrive in any order, and runs that are cut short at any point. */
#include "experiment/experiment.h"
#include "search/islands.h"
#include "testing.h"

enum { ISLANDS = 4, GENERATIONS = 9, POPULATION = 10, MOST_JOBS = ISLANDS * POPULATION };

static const char yaml[] =
    "{task: flock, groups: {birds: {cohesion: {weight: 1}}}, goal: {milling: maximise},"
    " tune: {groups.birds.cohesion.weight: [0, 9]},"
    " search: {population: 10, generations: 9, islands: 4, migration: {interval: 3}}}";

typedef struct {
    const Experiment *experiment;
    Islands *islands;
    Score out[MOST_JOBS];
    int out_count;
    Buffer states[ISLANDS];
    int done[ISLANDS];
    int64_t evaluations;
    uint64_t digests[ISLANDS][GENERATIONS];
} World;

static void restart(World *world) {
    islands_free(world->islands);
    world->islands = islands_create(&world->experiment->search, &world->experiment->task, 0);
    world->out_count = 0;
    for (int i = 0; i < ISLANDS; i++)
        if (world->states[i].size)
            assert_ok(islands_restore(world->islands, i, buffer_bytes(&world->states[i]), &error));
}

static World open_world(const Experiment *experiment) {
    World world = {.experiment = experiment};
    restart(&world);
    return world;
}

static void close_world(World *world) {
    islands_free(world->islands);
    for (int i = 0; i < ISLANDS; i++) buffer_free(&world->states[i]);
}

static void ask(World *world) {
    for (Job job; islands_ask(world->islands, &job);) {
        require(world->out_count < MOST_JOBS);
        Score *score = &world->out[world->out_count++];
        *score = score_for(&job);
        score->fitness = (double)((bytes_hash(job.genome) ^ job.trial_seed) % 1000);
    }
    assert_ok(islands_check(world->islands, &error));
}

static void tell(World *world, int index) {
    const Score score = world->out[index];
    world->out[index] = world->out[--world->out_count];
    const Generation *done = islands_tell(world->islands, &score);
    if (!done) return;
    assert_int_equal(done->number, world->done[done->island]++);
    world->evaluations += done->evaluations;
    uint64_t *digest = &world->digests[done->island][done->number];
    for (int i = 0; i < done->born_count; i++)
        *digest = *digest * 31 + bytes_hash(done->born[i].genome) + done->born[i].parent_a;
    buffer_truncate(&world->states[done->island], 0);
    buffer_append(&world->states[done->island], done->state.data, done->state.size);
}

static void finish(World *world, uint64_t seed, double chance_of_restart) {
    Random random = random_stream(seed, "arrivals", 0, 0);
    for (ask(world); !islands_finished(world->islands); ask(world)) {
        tell(world, random_below(&random, world->out_count));
        if (random_chance(&random, chance_of_restart)) restart(world);
    }
}

TEST(neither_order_nor_restarts_change_who_is_born) {
    Experiment *experiment;
    assert_ok(experiment_from_text(yaml, NULL, &experiment, &error));
    World calm = open_world(experiment);
    finish(&calm, 0, 0);
    for (uint64_t seed = 1; seed <= 20; seed++) {
        World troubled = open_world(experiment);
        finish(&troubled, seed, 0.03);
        assert_memory_equal(troubled.digests, calm.digests, sizeof calm.digests);
        close_world(&troubled);
    }
    close_world(&calm);
    experiment_free(experiment);
}

TEST(a_budget_ends_every_island_with_the_same_generation) {
    static const char *const methods[] = {"search.method=ga", "search.method=cma-es",
                                          "search.method=nsga2"};
    for (int m = 0; m < COUNT_OF(methods); m++) {
        const char *const sets[] = {methods[m], "search.evaluations=230",
                                    "search.objectives={fitness: maximise, milling: minimise}"};
        Experiment *experiment;
        assert_ok(experiment_from_text(yaml, &(Overrides){.sets = sets, .set_count = 3},
                                       &experiment, &error));
        World calm = open_world(experiment);
        finish(&calm, 0, 0);
        assert_true(calm.evaluations >= 230 && calm.done[0] < GENERATIONS);
        for (int i = 0; i < ISLANDS; i++) assert_int_equal(calm.done[i], calm.done[0]);
        for (uint64_t seed = 1; seed <= 10; seed++) {
            World troubled = open_world(experiment);
            finish(&troubled, seed, 0.01);
            assert_memory_equal(troubled.digests, calm.digests, sizeof calm.digests);
            close_world(&troubled);
        }
        close_world(&calm);
        experiment_free(experiment);
    }
}

TEST(a_stalled_island_holds_up_only_those_that_need_its_migrants) {
    Experiment *experiment;
    assert_ok(experiment_from_text(yaml, NULL, &experiment, &error));
    World world = open_world(experiment);
    for (int i = 0; ask(&world), i < world.out_count; i++) {
        if (world.out[i].island == 0) continue;
        tell(&world, i);
        i = -1;
    }
    const int reached[ISLANDS] = {0, 3, 6, 9};
    assert_memory_equal(world.done, reached, sizeof reached);
    close_world(&world);
    experiment_free(experiment);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neither_order_nor_restarts_change_who_is_born),
        cmocka_unit_test(a_budget_ends_every_island_with_the_same_generation),
        cmocka_unit_test(a_stalled_island_holds_up_only_those_that_need_its_migrants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
