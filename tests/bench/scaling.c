/* Usage: scripts/bench scaling [GENERATIONS [TASK...]]
 * A MODEL of runs on many ranks of one core each. It measures what every job of a ready
 * experiment's first generations costs, and what the coordinator spends on it. Then it replays
 * those generations through a simulation of the coordinator's rules. The latency of the network is
 * assumed. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/numbers.h"
#include "cluster/node.h"
#include "experiment/evolution/resume.h"
#include "search/islands.h"

enum {
    USUAL_GENERATIONS = 4,
    MOST_GENERATIONS = 100,
    MODELLED_GENERATIONS = 40,
    INDIVIDUALS_FOR_EACH_RANK = 40,
    PROBE_JOBS = 20000,
    PROBE_WORKERS = 8,
    PROBE_GENOME_BYTES = 700
};
static const double latency = 50e-6; /* s, one way: TCP over Ethernet */

/* ---- Measuring ---- */

typedef struct {
    Buffer rounds[2];       /* by effort: the seconds of each job, in the order of asking */
    double coordinating[2]; /* s spent between the end of that round and the start of the next */
    int births;
} Trace;

typedef struct {
    Trace traces[MOST_GENERATIONS];
    int count, population, migration_interval;
    double messaging; /* s of the coordinator's for each job */
} Costs;

static bool open_nothing(Bytes setup, void **run, Error *error) {
    (void)setup;
    (void)error;
    *run = NULL;
    return true;
}

static Score score_nothing(void *run, const Job *job) {
    (void)run;
    return score_for(job);
}

static bool measure_messaging(double *seconds, Error *error) {
    const Scorer scorer = {.open = open_nothing, .close = free, .score = score_nothing};
    static const uint8_t genome[PROBE_GENOME_BYTES];
    Cluster *cluster;
    TRY(cluster_open(&(ClusterOptions){.scorer = &scorer, .workers = PROBE_WORKERS}, &cluster,
                     error));
    cluster_add_run(cluster, 0, (Bytes){0}, 60);
    const double start = clock_cpu_seconds();
    bool ok = true;
    for (int sent = 0, got = 0; ok && got < PROBE_JOBS;) {
        while (sent - got < 2 * MOST_PREFETCH * PROBE_WORKERS)
            cluster_submit(cluster, &(Job){.id = ++sent, .genome = {genome, sizeof genome}});
        Result result;
        ok = cluster_collect(cluster, 1, &result, error);
        got += ok && result.kind == RESULT_SCORE;
    }
    *seconds = (clock_cpu_seconds() - start) / PROBE_JOBS;
    cluster_close(cluster);
    return ok;
}

/* One round of jobs. Gives the generation if that was its last. */
static const Generation *trace_round(Islands *islands, const Task *task, Trace *trace) {
    Buffer jobs = {0}, scores = {0};
    double start = clock_cpu_seconds();
    for (Job job; islands_ask(islands, &job);) buffer_append(&jobs, &job, sizeof job);
    trace->coordinating[EFFORT_CONFIRM] += clock_cpu_seconds() - start;

    const int count = (int)(jobs.size / sizeof(Job));
    Effort effort = EFFORT_PLAIN;
    for (int i = 0; i < count; i++) {
        const Score score = task_score(task, (const Job *)(const void *)jobs.data + i, NULL);
        effort = score.effort;
        buffer_append(&trace->rounds[effort], &score.cpu_seconds, sizeof(double));
        buffer_append(&scores, &score, sizeof score);
    }
    const Generation *done = NULL;
    start = clock_cpu_seconds();
    for (int i = 0; i < count; i++)
        done = islands_tell(islands, (const Score *)(const void *)scores.data + i);
    trace->coordinating[effort] += clock_cpu_seconds() - start;
    buffer_free(&jobs);
    buffer_free(&scores);
    return done;
}

static bool trace_run(const Experiment *experiment, Archive *archive, Costs *costs, Error *error) {
    Islands *islands = islands_create(&experiment->search, &experiment->task, 0);
    bool ok = true;
    for (; ok && !islands_finished(islands); costs->count++) {
        Trace *trace = &costs->traces[costs->count];
        const Generation *done = NULL;
        while (!done) done = trace_round(islands, &experiment->task, trace);
        const double start = clock_cpu_seconds();
        ok = archive_commit(archive, &(Commit){.generations = done, .count = 1}, error);
        trace->coordinating[EFFORT_CONFIRM] += clock_cpu_seconds() - start;
        trace->births = done->born_count;
    }
    islands_free(islands);
    return ok;
}

static bool measure_task(const char *task, int generations, Costs *costs, Error *error) {
    Arena arena = {0};
    const char *const sets[] = {"search.islands=1",
                                arena_print(&arena, "search.generations=%d", generations)};
    char path[] = "/var/tmp/bestiary-XXXXXX";
    close(mkstemp(path));
    Experiment *experiment = NULL;
    Archive *archive = NULL;
    const bool ok = experiment_load(arena_print(&arena, SOURCE_DIR "/experiments/%s.yaml", task),
                                    &(Overrides){.sets = sets, .set_count = COUNT_OF(sets)},
                                    &experiment, error) &&
                    archive_open_writer(path, (BusyHandler){0}, &archive, error) &&
                    resume_or_begin(archive, path, &experiment, error) &&
                    trace_run(experiment, archive, costs, error);
    if (ok) {
        costs->population = experiment->search.population;
        costs->migration_interval = experiment->search.migration.interval;
    }
    archive_close(archive);
    unlink(path);
    experiment_free(experiment);
    arena_free(&arena);
    return ok;
}

/* ---- The model ---- */

typedef struct {
    double time; /* of an answer's arrival; for a waiting job, its cost */
    int island, rank;
} Event;

typedef struct {
    int generation, jobs_out;
    Effort effort;
} ModelIsland;

typedef struct {
    const Costs *costs;
    int workers, island_count;
    double now, work;
    JobTime pace;
    ModelIsland *islands;
    double *free_at;
    int *loads;
    int *vacant[MOST_PREFETCH], vacancies[MOST_PREFETCH]; /* ranks with room at each depth */
    Buffer waiting;
    size_t taken;
    Event *heap;
    int heap_size;
} Model;

static void heap_push(Model *model, Event event) {
    int i = model->heap_size++;
    for (; i && model->heap[(i - 1) / 2].time > event.time; i = (i - 1) / 2)
        model->heap[i] = model->heap[(i - 1) / 2];
    model->heap[i] = event;
}

static Event heap_pop(Model *model) {
    Event *heap = model->heap;
    const Event first = heap[0], last = heap[--model->heap_size];
    int i = 0;
    for (int child; (child = 2 * i + 1) < model->heap_size; i = child) {
        if (child + 1 < model->heap_size && heap[child + 1].time < heap[child].time) child++;
        if (heap[child].time >= last.time) break;
        heap[i] = heap[child];
    }
    heap[i] = last;
    return first;
}

/* Generation 0 is random, and unlike the rest, so it is not replayed. */
static const Trace *trace_of(const Model *model, int island) {
    const Costs *costs = model->costs;
    return &costs->traces[1 + (island + model->islands[island].generation) % (costs->count - 1)];
}

static void submit_round(Model *model, int index, Effort effort) {
    ModelIsland *island = &model->islands[index];
    const Buffer *round = &trace_of(model, index)->rounds[effort];
    island->effort = effort;
    island->jobs_out = (int)(round->size / sizeof(double));
    for (int i = 0; i < island->jobs_out; i++) {
        const Event job = {.time = ((const double *)(const void *)round->data)[i], .island = index};
        buffer_append(&model->waiting, &job, sizeof job);
    }
}

static void start_generation(Model *model, int index) {
    const ModelIsland *island = &model->islands[index];
    const ModelIsland *sender =
        &model->islands[(index + model->island_count - 1) % model->island_count];
    const bool lacks_migrants = island->generation % model->costs->migration_interval == 0 &&
                                sender->generation < island->generation;
    if (!island->jobs_out && island->generation < MODELLED_GENERATIONS && !lacks_migrants)
        submit_round(model, index, EFFORT_PLAIN);
}

static void end_round(Model *model, int index) {
    ModelIsland *island = &model->islands[index];
    const Trace *trace = trace_of(model, index);
    if (island->effort == EFFORT_PLAIN) {
        model->now += trace->coordinating[EFFORT_PLAIN];
        submit_round(model, index, EFFORT_CONFIRM);
        if (island->jobs_out) return;
    }
    model->now += trace->coordinating[EFFORT_CONFIRM];
    island->generation++;
    start_generation(model, index);
    start_generation(model, (index + 1) % model->island_count);
}

static void hand_out(Model *model) {
    const int deepest = jobs_within(&model->pace, PREFETCH_SECONDS, MOST_PREFETCH);
    for (int depth = 0; depth < deepest || depth < LEAST_PREFETCH; depth++) {
        const size_t reserve = (size_t)depth * model->workers * sizeof(Event);
        while (model->vacancies[depth] && model->waiting.size - model->taken > reserve) {
            Event job;
            memcpy(&job, model->waiting.data + model->taken, sizeof job);
            model->taken += sizeof job;
            job.rank = model->vacant[depth][--model->vacancies[depth]];
            model->now += model->costs->messaging / 2;
            model->loads[job.rank]++;
            model->work += job.time;
            /* A free rank notices a job after a pause; a busy one pays for passing it on. */
            double *free_at = &model->free_at[job.rank];
            const double quiet = model->now - *free_at;
            const double noticed = model->now + latency + (quiet > 0 ? ranks_pause(quiet) / 2 : 0);
            *free_at = fmax(*free_at, noticed) + job.time + 2 * model->costs->messaging;
            job_time_note(&model->pace, job.time);
            /* Its answer waits for the rest of its bundle: on average, a quarter of the stock. */
            job.time = *free_at + depth * model->pace.seconds / 4 + latency;
            heap_push(model, job);
        }
    }
}

static void take_answer(Model *model) {
    const Event answer = heap_pop(model);
    model->now = fmax(model->now, answer.time) + model->costs->messaging / 2;
    const int depth = --model->loads[answer.rank];
    model->vacant[depth][model->vacancies[depth]++] = answer.rank;
    if (--model->islands[answer.island].jobs_out == 0) end_round(model, answer.island);
}

/* The share of all the ranks' time that goes into trials. Rank 0 has one core, and does not score.
 */
static double efficiency(const Costs *costs, int ranks, int islands) {
    Arena arena = {0};
    Model model = {.costs = costs,
                   .workers = ranks - 1,
                   .island_count = islands,
                   .islands = ARENA_NEW(&arena, ModelIsland, islands),
                   .free_at = ARENA_NEW(&arena, double, ranks),
                   .loads = ARENA_NEW(&arena, int, ranks),
                   .heap = ARENA_NEW(&arena, Event, MOST_PREFETCH * ranks)};
    for (int depth = 0; depth < MOST_PREFETCH; depth++) {
        model.vacant[depth] = ARENA_NEW(&arena, int, ranks);
        for (int rank = 0; rank < model.workers; rank++)
            model.vacant[depth][model.vacancies[depth]++] = rank;
    }
    for (int i = 0; i < islands; i++) start_generation(&model, i);
    for (hand_out(&model); model.heap_size; hand_out(&model)) take_answer(&model);
    buffer_free(&model.waiting);
    arena_free(&arena);
    return model.work / (ranks * model.now);
}

static void print_row(const char *task, const Costs *costs) {
    double work = 0, coordinating = 0, births = 0;
    for (const Trace *trace = costs->traces + 1; trace < costs->traces + costs->count; trace++) {
        births += trace->births;
        for (int effort = 0; effort < COUNT_OF(trace->rounds); effort++) {
            const int jobs = (int)(trace->rounds[effort].size / sizeof(double));
            work += jobs * numbers_mean((const void *)trace->rounds[effort].data, jobs);
            coordinating += trace->coordinating[effort] + jobs * costs->messaging;
        }
    }
    printf("%-12s %9.1f %12.0f %10.0f  ", task, 1e3 * work / births, 1e6 * coordinating / births,
           work / coordinating);
    const int sizes[] = {32, 256, 1024};
    for (int i = 0; i < COUNT_OF(sizes); i++)
        printf(" %4.0f%%", 100 * efficiency(costs, sizes[i], 1));
    printf("  ");
    for (int i = 0; i < COUNT_OF(sizes); i++)
        printf(" %4.0f%%",
               100 * efficiency(costs, sizes[i],
                                sizes[i] * INDIVIDUALS_FOR_EACH_RANK / costs->population));
    putchar('\n');
    fflush(stdout);
}

int main(int argc, char **argv) {
    const int generations = argc > 1 ? (int)strtol(argv[1], NULL, 10) : USUAL_GENERATIONS;
    if (generations < 2 || generations > MOST_GENERATIONS) return EXIT_FAILURE;
    Error error = {0};
    double messaging;
    bool ok = measure_messaging(&messaging, &error);
    printf("Measured, for each individual:                  Modelled efficiency, by ranks:\n"
           "                 trials  coordinator  saturation   one population      islands*\n"
           "task                 ms           us       ranks     32   256  1024      32   256  "
           "1024\n");
    for (int i = 0; ok && (argc > 2 ? i + 2 < argc : experiment_builtin_task(i) != NULL); i++) {
        const char *task = argc > 2 ? argv[i + 2] : experiment_builtin_task(i);
        Costs costs = {.messaging = messaging};
        ok = measure_task(task, generations, &costs, &error);
        if (ok) print_row(task, &costs);
        for (int k = 0; k < costs.count; k++) {
            buffer_free(&costs.traces[k].rounds[EFFORT_PLAIN]);
            buffer_free(&costs.traces[k].rounds[EFFORT_CONFIRM]);
        }
    }
    if (ok)
        printf("* As many as give %d individuals for each rank.\n"
               "Of the coordinator's time, %.1f us a job is for messages.\n"
               "Target: walk reaches 90%% at 256 ranks.\n",
               INDIVIDUALS_FOR_EACH_RANK, 1e6 * messaging);
    else
        fprintf(stderr, "%s\n", error.message);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
