/* Workers, with a scorer whose jobs say how to behave. */
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"
#include "cluster/cluster.h"
#include "testing.h"

static bool toy_open(Bytes setup, void **run, Error *error) {
    if (bytes_equal(setup, bytes_of_text("refuse"))) return BAD_INPUT(error, "a refused setup");
    *run = NEW(size_t, 1);
    *(size_t *)*run = setup.size;
    return true;
}

/* A genome of "/path" is killed from outside for as long as a file of that name can be shortened.
 */
static void misbehave(const char *genome) {
    if (strcmp(genome, "crash") == 0) abort();
    while (strcmp(genome, "hang") == 0) pause();
    FILE *lives = genome[0] == '/' ? fopen(genome, "a") : NULL;
    if (!lives) return;
    const long left = ftell(lives);
    fclose(lives);
    if (left > 0 && truncate(genome, left - 1) == 0) raise(SIGKILL);
}

static Score toy_score(void *run, const Job *job) {
    Buffer genome = {0};
    buffer_append(&genome, job->genome.data, job->genome.size);
    misbehave(buffer_text(&genome));
    buffer_free(&genome);
    Score score = score_for(job);
    score.fitness = (double)(*(size_t *)run + job->genome.size + job->trial_seed) + job->stop_below;
    return score;
}

static void toy_call(void *run, Bytes request, Buffer *reply) {
    (void)run;
    for (int i = 0; i < 2; i++) buffer_append(reply, request.data, request.size);
}

static Cluster *open_cluster(int workers, double timeout) {
    static const Scorer scorer = {
        .open = toy_open, .close = free, .score = toy_score, .call = toy_call};
    Cluster *cluster;
    assert_ok(
        cluster_open(&(ClusterOptions){.scorer = &scorer, .workers = workers}, &cluster, &error));
    cluster_add_run(cluster, 0, (Bytes){0}, timeout);
    return cluster;
}

static bool await_result(Cluster *cluster, Result *result, Error *error) {
    do {
        TRY(cluster_collect(cluster, 1, result, error));
    } while (result->kind == RESULT_NONE);
    return true;
}

static Result next_result(Cluster *cluster) {
    Result result;
    assert_ok(await_result(cluster, &result, &error));
    return result;
}

static Status status_of(Cluster *cluster, const char *genome) {
    cluster_submit(cluster, &(Job){.id = 7, .island = 3, .genome = bytes_of_text(genome)});
    const Score score = next_result(cluster).score;
    assert_int_equal(score.id, 7);
    assert_int_equal(score.island, 3);
    return score.status;
}

TEST(each_job_is_scored_once_under_its_own_run) {
    enum { JOBS = 200, LARGE = 3 << 20 };
    Cluster *cluster = open_cluster(3, 600);
    uint8_t *large = NEW(uint8_t, LARGE);
    cluster_add_run(cluster, 1, (Bytes){large, LARGE}, 600);
    for (int i = 0; i < JOBS; i++)
        cluster_submit(cluster, &(Job){.run = i % 2,
                                       .id = i,
                                       .genome = bytes_of_text("abc"),
                                       .trial_seed = (uint64_t)i,
                                       .stop_below = 0.5});
    bool seen[JOBS] = {0};
    for (int i = 0; i < JOBS; i++) {
        const Score score = next_result(cluster).score;
        require(score.id >= 0 && score.id < JOBS && !seen[score.id]);
        seen[score.id] = true;
        assert_near(score.fitness, (double)(score.id % 2 * LARGE + score.id) + 3.5, 0);
    }
    cluster_submit_call(cluster, 1, 9, (Bytes){large, LARGE});
    const Result result = next_result(cluster);
    assert_int_equal(result.kind, RESULT_CALL);
    assert_int_equal(result.reply.size, 2 * LARGE);
    free(large);
    cluster_close(cluster);
}

TEST(the_most_expensive_jobs_go_first) {
    Cluster *cluster = open_cluster(1, 600);
    const double costs[] = {2, 9, 1, 5};
    for (int i = 0; i < COUNT_OF(costs); i++)
        cluster_submit(cluster, &(Job){.id = i, .cost = costs[i]});
    const int order[] = {1, 3, 0, 2};
    for (int i = 0; i < COUNT_OF(order); i++)
        assert_int_equal(next_result(cluster).score.id, order[i]);
    cluster_close(cluster);
}

TEST(a_crash_costs_one_job) {
    Cluster *cluster = open_cluster(1, 600);
    assert_int_equal(status_of(cluster, "crash"), STATUS_CRASHED);
    assert_int_equal(status_of(cluster, "fine"), STATUS_OK);
    cluster_close(cluster);
}

TEST(a_crash_among_quick_jobs_costs_only_its_own) {
    enum { JOBS = 300, EVERY = 50 };
    Cluster *cluster = open_cluster(2, 600);
    for (int id = 1; id <= JOBS; id++)
        cluster_submit(cluster,
                       &(Job){.id = id, .genome = bytes_of_text(id % EVERY ? "fine" : "crash")});
    for (int i = 0; i < JOBS; i++) {
        const Score score = next_result(cluster).score;
        assert_int_equal(score.status, score.id % EVERY ? STATUS_OK : STATUS_CRASHED);
    }
    cluster_close(cluster);
}

TEST(a_hang_costs_one_job) {
    Cluster *cluster = open_cluster(1, 0.1);
    assert_int_equal(status_of(cluster, "hang"), STATUS_TIMED_OUT);
    cluster_drop_run(cluster, 0);
    cluster_add_run(cluster, 0, (Bytes){0}, 600);
    assert_int_equal(status_of(cluster, "fine"), STATUS_OK);
    cluster_close(cluster);
}

TEST(kills_from_outside_are_forgiven_unless_they_never_end) {
    char path[] = "/tmp/bestiary-lives-XXXXXX";
    const int file = mkstemp(path);
    require(file >= 0);
    Cluster *cluster = open_cluster(1, 600);
    require(ftruncate(file, 5) == 0);
    assert_int_equal(status_of(cluster, path), STATUS_OK);
    assert_int_equal(lseek(file, 0, SEEK_END), 0);
    require(ftruncate(file, 1000) == 0);
    assert_int_equal(status_of(cluster, path), STATUS_CRASHED);
    cluster_close(cluster);
    close(file);
    unlink(path);
}

TEST(a_failed_setup_reaches_the_coordinator) {
    Cluster *cluster = open_cluster(2, 600);
    cluster_add_run(cluster, 1, bytes_of_text("refuse"), 600);
    cluster_submit(cluster, &(Job){.run = 1});
    Result result;
    assert_refused(await_result(cluster, &result, &error), "a refused setup");
    cluster_close(cluster);
}

int main(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_job_is_scored_once_under_its_own_run),
        cmocka_unit_test(the_most_expensive_jobs_go_first),
        cmocka_unit_test(a_crash_costs_one_job),
        cmocka_unit_test(a_crash_among_quick_jobs_costs_only_its_own),
        cmocka_unit_test(a_hang_costs_one_job),
        cmocka_unit_test(kills_from_outside_are_forgiven_unless_they_never_end),
        cmocka_unit_test(a_failed_setup_reaches_the_coordinator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
