/* Usage: scripts/bench scaling [GENERATIONS [TASK...]]
 * A MODEL of runs on many ranks of one core each, with "search.islands: auto" and only survivors
 * stored. It runs a few islands of a ready experiment for real, and takes from the run file what
 * each generation cost, and what the worker and the coordinator spent beside the trials. Then it
 * replays those generations, on many islands, through a simulation of leases and migration. It
 * assumes the network's latency, and leaves out that idle workers help the last islands with single
 * trials. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "archive/archive.h"
#include "base/numbers.h"
#include "experiment/evolution/evolution.h"
#include "experiment/evolution/lease.h"
#include "experiment/evolution/scoring.h"
#include "experiment/evolution/workload.h"

enum { MEASURED_ISLANDS = 6, USUAL_GENERATIONS = 20, MOST_GENERATIONS = 200 };
static const double latency = 2e-3; /* s, there and back, with the ranks' pauses between looks */

/* ---- Measuring ---- */

typedef struct {
    double trials[MEASURED_ISLANDS][MOST_GENERATIONS]; /* s of CPU time */
    double breeding, coordinating;                     /* s for each generation of an island */
    double births;
    int generations, population, migration_interval;
} Costs;

static void ignore_milestone(void *context, const Milestone *milestone) {
    (void)context;
    (void)milestone;
}

static void ignore_progress(void *context, const Progress *progress) {
    (void)context;
    (void)progress;
}

static void print_warning(void *context, const char *text) {
    (void)context;
    puts(text);
}

/* Of children that have ended and been waited for: the worker, once the cluster is closed. */
static double children_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static bool run_islands(const PlanRequest *request, Costs *costs, Error *error) {
    const atomic_int stop = 0;
    const EvolutionOptions options = {
        .observer = {NULL, ignore_milestone, ignore_progress, print_warning},
        .stop = &stop,
        .deadline = INFINITY};
    const double children = children_seconds();
    Cluster *cluster;
    TRY(cluster_open(&(ClusterOptions){.scorer = &experiment_scorer, .workers = 1}, &cluster,
                     error));
    Plan plan;
    bool ok = plan_make(request, &plan, error);
    const double start = clock_cpu_seconds();
    ok = ok && evolve(&plan, cluster, &options, error);
    costs->coordinating = clock_cpu_seconds() - start;
    if (ok) {
        costs->population = plan.base->search.population;
        costs->migration_interval = plan.base->search.migration.interval;
    }
    plan_free(&plan);
    cluster_close(cluster);
    costs->breeding = children_seconds() - children;
    return ok;
}

static bool read_costs(const char *path, Costs *costs, Arena *arena, Error *error) {
    Archive *archive;
    GenerationList rows = {0};
    TRY(archive_open(path, &archive, error));
    const bool ok = archive_generations(archive, arena, &rows, error);
    archive_close(archive);
    for (const GenerationRow *row = rows.items; row < rows.items + rows.count; row++) {
        costs->trials[row->island][row->number] = row->cpu_seconds;
        costs->breeding -= row->cpu_seconds;
        costs->births += (double)row->births / rows.count;
    }
    costs->breeding = fmax(costs->breeding, 0) / (MEASURED_ISLANDS * costs->generations);
    costs->coordinating /= MEASURED_ISLANDS * costs->generations;
    return ok;
}

static bool measure_task(const char *task, Costs *costs, Error *error) {
    Arena arena = {0};
    const char *const sets[] = {arena_print(&arena, "search.islands=%d", MEASURED_ISLANDS),
                                arena_print(&arena, "search.generations=%d", costs->generations),
                                "keep={individuals: survivors, tracks: none}"};
    char path[] = "/var/tmp/bestiary-XXXXXX";
    close(mkstemp(path));
    const PlanRequest request = {.experiment_path =
                                     arena_print(&arena, SOURCE_DIR "/experiments/%s.yaml", task),
                                 .output = path,
                                 .overrides = {.sets = sets, .set_count = COUNT_OF(sets)}};
    const bool ok = run_islands(&request, costs, error) && read_costs(path, costs, &arena, error);
    unlink(path);
    arena_free(&arena);
    return ok;
}

/* ---- The model ---- */

typedef struct {
    double time; /* at which a lease comes back */
    int island, generations;
} Event;

typedef struct {
    int done;
    bool queued; /* or leased */
} ModelIsland;

typedef struct {
    const Costs *costs;
    int free_workers, island_count;
    double now, work;
    ModelIsland *islands;
    int *queue, first, queued; /* a ring of the islands that wait for a worker */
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

static void queue_if_ready(Model *model, int index) {
    ModelIsland *island = &model->islands[index];
    const ModelIsland *sender =
        &model->islands[(index + model->island_count - 1) % model->island_count];
    const bool lacks_migrants =
        island->done % model->costs->migration_interval == 0 && sender->done < island->done;
    if (island->queued || lacks_migrants || island->done == model->costs->generations) return;
    island->queued = true;
    model->queue[(model->first + model->queued++) % model->island_count] = index;
}

/* Each modelled island repeats the costs of one of the measured ones. */
static void lease_next(Model *model) {
    const Costs *costs = model->costs;
    Event lease = {.island = model->queue[model->first]};
    model->first = (model->first + 1) % model->island_count;
    model->queued--;
    model->free_workers--;
    int generation = model->islands[lease.island].done;
    do {
        const double trials = costs->trials[lease.island % MEASURED_ISLANDS][generation++];
        model->work += trials;
        lease.time += trials + costs->breeding;
        lease.generations++;
    } while (generation % costs->migration_interval && generation < costs->generations &&
             lease.time < USUAL_LEASE_SECONDS);
    lease.time += model->now + latency;
    heap_push(model, lease);
}

/* The share of all the ranks' time that goes into trials. Rank 0 has one core, and does not score.
 */
static double efficiency(const Costs *costs, int ranks) {
    Arena arena = {0};
    const int islands = workload_islands_for(ranks - 1, costs->population);
    Model model = {.costs = costs,
                   .free_workers = ranks - 1,
                   .island_count = islands,
                   .islands = ARENA_NEW(&arena, ModelIsland, islands),
                   .queue = ARENA_NEW(&arena, int, islands),
                   .heap = ARENA_NEW(&arena, Event, ranks)};
    for (int i = 0; i < islands; i++) queue_if_ready(&model, i);
    while (model.queued || model.heap_size) {
        while (model.queued && model.free_workers) lease_next(&model);
        const Event back = heap_pop(&model);
        model.now = fmax(model.now, back.time) + back.generations * costs->coordinating;
        model.free_workers++;
        model.islands[back.island] =
            (ModelIsland){model.islands[back.island].done + back.generations, false};
        queue_if_ready(&model, back.island);
        queue_if_ready(&model, (back.island + 1) % islands);
    }
    arena_free(&arena);
    return model.work / (ranks * model.now);
}

static void print_row(const char *task, const Costs *costs) {
    double trials = 0;
    for (int i = 0; i < MEASURED_ISLANDS; i++)
        trials += numbers_mean(costs->trials[i], costs->generations) / MEASURED_ISLANDS;
    printf("%-12s %9.2f %9.1f %12.2f %11.0f  ", task, 1e3 * trials / costs->births,
           1e6 * costs->breeding / costs->births, 1e6 * costs->coordinating / costs->births,
           trials / costs->coordinating);
    const int sizes[] = {64, 256, 1024};
    for (int i = 0; i < COUNT_OF(sizes); i++) printf(" %4.0f%%", 100 * efficiency(costs, sizes[i]));
    putchar('\n');
    fflush(stdout);
}

int main(int argc, char **argv) {
    static const char *const usual_tasks[] = {"swim", "walk"};
    const int generations = argc > 1 ? (int)strtol(argv[1], NULL, 10) : USUAL_GENERATIONS;
    if (generations < 2 || generations > MOST_GENERATIONS) return EXIT_FAILURE;
    puts("Measured, for each individual:                              Modelled, by ranks:\n"
         "task        trials, ms  breeding, us  coordinator, us  saturation    64   256  1024");
    Error error = {0};
    for (int i = 0; i < (argc > 2 ? argc - 2 : COUNT_OF(usual_tasks)); i++) {
        const char *task = argc > 2 ? argv[i + 2] : usual_tasks[i];
        Costs costs = {.generations = generations};
        if (!measure_task(task, &costs, &error)) {
            fprintf(stderr, "%s\n", error.message);
            return EXIT_FAILURE;
        }
        print_row(task, &costs);
    }
    puts("Target: swim and walk reach 90% on 1,024 ranks.");
    return EXIT_SUCCESS;
}
