/* A run that is stopped again and again, each time before a generation can be complete. */
#include <stdio.h>
#include <unistd.h>

#include "experiment/evolution/evolution.h"
#include "experiment/evolution/run.h"
#include "experiment/evolution/scoring.h"
#include "testing.h"

static void ignore_milestone(void *context, const Milestone *milestone) {
    (void)context;
    (void)milestone;
}

/* Scores up to `allowed` jobs, and then closes the run as a stop does. True if none remain. */
static bool work(const Plan *plan, Cluster *cluster, int allowed, int *scored) {
    const EvolutionOptions options = {.observer.milestone = ignore_milestone};
    Run *run;
    assert_ok(run_open(plan, 0, cluster, &options, &run, &error));
    Buffer scores = {0};
    size_t told = 0;
    for (;; allowed--, ++*scored, told += sizeof(Score)) {
        for (Job job; run_ask(run, &job);) {
            Score score = score_for(&job);
            score.fitness = (double)(bytes_hash(job.genome) % 1000);
            buffer_append(&scores, &score, sizeof score);
        }
        if (!allowed || told == scores.size) break;
        run_tell(run, (const void *)(scores.data + told));
    }
    const bool finished = told == scores.size;
    buffer_free(&scores);
    assert_ok(run_close(run, &error));
    return finished;
}

TEST(stops_waste_no_score) {
    char path[] = "/tmp/bestiary-run-XXXXXX";
    close(mkstemp(path));
    const char *const sets[] = {"search.population=10", "search.generations=3"};
    const PlanRequest request = {.experiment_path = SOURCE_DIR "/experiments/flock.yaml",
                                 .output = path,
                                 .overrides = {.sets = sets, .set_count = COUNT_OF(sets)}};
    Cluster *cluster;
    Plan plan;
    assert_ok(cluster_open(&(ClusterOptions){.scorer = &experiment_scorer}, &cluster, &error));
    assert_ok(plan_make(&request, &plan, &error));
    int scored = 0;
    for (int launches = 0; !work(&plan, cluster, 3, &scored); launches++) require(launches < 20);

    Archive *archive;
    RunSummary summary;
    assert_ok(archive_open(path, &archive, &error));
    assert_ok(archive_summary(archive, &summary, &error));
    assert_int_equal(summary.generations, 3);
    assert_int_equal(summary.evaluations, scored);
    archive_close(archive);
    plan_free(&plan);
    cluster_close(cluster);
    unlink(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(stops_waste_no_score)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
