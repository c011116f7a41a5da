#include "experiment/evolution/evolution.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "experiment/evolution/run.h"

enum { MOST_OPEN_RUNS = 64, MOST_PROBLEMS = 10 };
static const double tick = 0.1; /* s between looks at the signals, the disk and the display */

typedef struct {
    const Plan *plan;
    Cluster *cluster;
    const EvolutionOptions *options;
    Run **runs; /* by index in the plan; NULL unless it is open */
    int started, finished;
    int64_t evaluations;
    double next_report;
    bool warned[STATUS_COUNT];
    uint64_t problems[MOST_PROBLEMS]; /* the kinds that have been shown */
    int problem_count;
} Evolution;

/* Each kind of problem is shown once. Its kind is its first clause, since the rest quotes the
 * program. */
static void warn_of_problem(Evolution *evolution, const Score *score) {
    const uint64_t kind =
        bytes_hash((Bytes){(const void *)score->problem, strcspn(score->problem, ":")});
    for (int i = 0; i < evolution->problem_count; i++)
        if (evolution->problems[i] == kind) return;
    if (evolution->problem_count == MOST_PROBLEMS) return;
    evolution->problems[evolution->problem_count++] = kind;
    evolution_warn(evolution->options,
                   "%s:%" PRId64
                   " has the status %s, and the run goes on; further ones like it are "
                   "only counted.\n  %s",
                   evolution->plan->runs[score->run].path, score->id, status_name(score->status),
                   score->problem);
}

static void warn_of_fault(Evolution *evolution, const Score *score) {
    static const char *const faults[STATUS_COUNT] = {
        [STATUS_BAD_FITNESS] = "got NaN or infinity as its fitness from the task",
        [STATUS_CRASHED] = "crashed its worker each time it was tried",
        [STATUS_TIMED_OUT] = "ran past trial_timeout each time it was tried"};
    if (score->problem[0]) warn_of_problem(evolution, score);
    if (score->problem[0] || !faults[score->status] || evolution->warned[score->status]) return;
    evolution->warned[score->status] = true;
    evolution_warn(evolution->options,
                   "%s:%" PRId64 " %s. It has the status %s, and the run goes on; further ones are "
                   "only counted",
                   evolution->plan->runs[score->run].path, score->id, faults[score->status],
                   status_name(score->status));
}

/* Hands a run's new jobs to the workers, and closes it once nothing remains. */
static bool feed(Evolution *evolution, int index, Error *error) {
    Run *run = evolution->runs[index];
    Job job;
    while (run_ask(run, &job)) cluster_submit(evolution->cluster, &job);
    const bool alone = evolution->finished + 1 == evolution->plan->count;
    while (alone && run_ask_ahead(run, &job)) cluster_submit(evolution->cluster, &job);
    TRY(run_advance(run, error));
    if (!run_finished(run)) return true;
    evolution->runs[index] = NULL;
    evolution->finished++;
    return run_close(run, error);
}

/* Runs start as the workers need them, so that a long sweep finishes them one after another. */
static bool wants_another_run(const Evolution *evolution) {
    return evolution->started < evolution->plan->count &&
           evolution->started - evolution->finished < MOST_OPEN_RUNS &&
           cluster_wants_jobs(evolution->cluster);
}

static bool start_run(Evolution *evolution, Error *error) {
    const int index = evolution->started++;
    const EvolutionOptions *options = evolution->options;
    if (options->setting_up) *options->setting_up = true;
    const bool opened = run_open(evolution->plan, index, evolution->cluster, options,
                                 &evolution->runs[index], error);
    if (options->setting_up) *options->setting_up = false;
    return opened && feed(evolution, index, error);
}

static bool take_result(Evolution *evolution, const Result *result, Error *error) {
    Run *run = evolution->runs[result->score.run];
    Score score = result->score;
    evolution->evaluations += result->kind == RESULT_SCORE;
    if (result->kind != RESULT_SCORE) {
        TRY(run_take_review(run, result, error));
    } else if (run_receive(run, &score)) {
        warn_of_fault(evolution, &score);
        run_tell(run, &score);
    }
    return feed(evolution, result->score.run, error);
}

static bool report(Evolution *evolution, Error *error) {
    if (clock_wall_seconds() < evolution->next_report) return true;
    evolution->next_report = clock_wall_seconds() + tick;
    const Plan *plan = evolution->plan;
    Progress progress = {.runs_finished = evolution->finished,
                         .evaluations = evolution->evaluations,
                         .reviewing = evolution->started == plan->count};
    for (int i = 0; i < plan->count; i++) {
        if (evolution->runs[i])
            TRY(run_report(evolution->runs[i], &progress, error));
        else
            progress.generations +=
                i < evolution->started ? plan->runs[i].generations : plan->runs[i].done;
    }
    const Observer *observer = &evolution->options->observer;
    observer->progress(observer->context, &progress);
    return true;
}

static bool loop(Evolution *evolution, Error *error) {
    while (evolution->finished < evolution->plan->count) {
        if (evolution->started && evolution_should_stop(evolution->options)) {
            error_set(error, ERROR_STOPPED, "stopped on request");
            return false;
        }
        if (wants_another_run(evolution)) {
            TRY(start_run(evolution, error));
        } else {
            Result result;
            TRY(cluster_collect(evolution->cluster, tick, &result, error));
            if (result.kind != RESULT_NONE) TRY(take_result(evolution, &result, error));
        }
        TRY(report(evolution, error));
    }
    return true;
}

bool evolve(const Plan *plan, Cluster *cluster, const EvolutionOptions *options, Error *error) {
    const ClusterFacts *facts = cluster_facts(cluster);
    if (facts->odd_ranks)
        evolution_warn(options,
                       "%d of %d ranks, such as %s, compute other bits than rank 0: their "
                       "processors or builds differ. The run goes on, but will not repeat exactly",
                       facts->odd_ranks, facts->ranks, facts->odd_rank);
    if (facts->idle_cores)
        evolution_warn(options,
                       "%d of this job's cores will lie idle, because the launcher has bound each "
                       "rank to fewer. Pass --bind-to none to mpirun, or --cpus-per-task to srun; "
                       "or start a rank for each core",
                       facts->idle_cores);

    Evolution evolution = {
        .plan = plan, .cluster = cluster, .options = options, .runs = NEW(Run *, plan->count)};
    bool ok = loop(&evolution, error);
    for (int i = 0; i < plan->count; i++) {
        Error closing = {0};
        if (evolution.runs[i] && !run_close(evolution.runs[i], &closing) &&
            error->kind == ERROR_STOPPED)
            *error = closing;
    }
    free(evolution.runs);
    return ok;
}
