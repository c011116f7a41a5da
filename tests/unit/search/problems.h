/* The standard test problems of numerical optimisation, and a loop that solves one. The benchmark
 * `optimisers` uses them too. */
#pragma once

#include <stdlib.h>

#include "genome/parameters.h"
#include "search/pareto.h"
#include "search/search.h"
#include "testing.h"

/* Writes one cost, or two. The fitness is minus the first. */
typedef void CostFunction(const double *x, int n, uint64_t trial_seed, double costs[2]);

typedef struct {
    CostFunction *costs;
    int size;
    Parameter each; /* the bounds and the start of every value */
    int whole;      /* how many of the first values are whole numbers */
    double enough;  /* a cost at which to stop; 0 for none */
} Problem;

typedef struct {
    int64_t evaluations; /* until a cost was low enough, or else in all */
    double cost;         /* the champion's */
    double values[MAX_PARAMETERS];
    double hypervolume; /* of the last front, up to the point (1.1, 1.1) */
} Solution;

static inline void rosenbrock(const double *x, int n, uint64_t seed, double costs[2]) {
    (void)seed;
    for (int i = 0; i + 1 < n; i++)
        costs[0] += 100 * pow(x[i + 1] - x[i] * x[i], 2) + pow(1 - x[i], 2);
}

/* Condition 1e6, turned by the cosine transform, which is orthogonal and mixes every axis. */
static inline void rotated_ellipsoid(const double *x, int n, uint64_t seed, double costs[2]) {
    (void)seed;
    for (int k = 0; k < n; k++) {
        double along = 0;
        for (int i = 0; i < n; i++)
            along += x[i] * sqrt(2.0 / n) * cos(M_PI * (i + 0.5) * (k + 0.5) / n);
        costs[0] += pow(1e6, (double)k / (n - 1)) * along * along;
    }
}

static inline void rastrigin(const double *x, int n, uint64_t seed, double costs[2]) {
    (void)seed;
    for (int i = 0; i < n; i++) costs[0] += x[i] * x[i] + 10 * (1 - cos(2 * M_PI * x[i]));
}

static inline double zdt_distance(const double *x, int n) {
    double sum = 0;
    for (int i = 1; i < n; i++) sum += x[i];
    return 1 + 9 * sum / (n - 1);
}

static inline void zdt1(const double *x, int n, uint64_t seed, double costs[2]) {
    (void)seed;
    const double g = zdt_distance(x, n);
    costs[0] = x[0];
    costs[1] = g * (1 - sqrt(x[0] / g));
}

static inline void zdt3(const double *x, int n, uint64_t seed, double costs[2]) {
    zdt1(x, n, seed, costs);
    costs[1] -= x[0] * sin(10 * M_PI * x[0]);
}

static inline int lowest_first_cost(const void *a, const void *b) {
    const double *x = a, *y = b;
    return (x[0] > y[0]) - (x[0] < y[0]);
}

/* `costs` has a pair for each id. */
static inline double front_hypervolume(const Generation *last, const Buffer *costs) {
    const double corner = 1.1;
    require(costs->data);
    double *points = NEW(double, 2 * last->member_count), area = 0, top = corner;
    size_t count = 0;
    for (int i = 0; i < last->member_count; i++)
        if (last->members[i].niche == FIRST_FRONT)
            memcpy(points + 2 * count++,
                   (const double *)costs->data + 2 * (last->members[i].id - 1), 2 * sizeof(double));
    qsort(points, count, 2 * sizeof(double), lowest_first_cost);
    for (const double *point = points; point < points + 2 * count; point += 2) {
        if (point[1] >= top) continue;
        area += (corner - point[0]) * (top - point[1]);
        top = point[1];
    }
    free(points);
    return area;
}

static inline Score score_problem(const Problem *problem, const ParameterSpace *space,
                                  const Job *job) {
    enum { CONFIRMING_SEEDS = 4 };
    double x[MAX_PARAMETERS];
    require(parameters_decode(space, job->genome, x));
    for (int i = 0; i < space->count; i++)
        require(x[i] >= space->items[i].low && x[i] <= space->items[i].high &&
                (!space->items[i].whole || x[i] == round(x[i])));
    Score score = score_for(job);
    score.measure_count = 2;
    const int trials = job->effort == EFFORT_PLAIN ? 1 : CONFIRMING_SEEDS;
    for (int i = 0; i < trials; i++) {
        double costs[2] = {0};
        problem->costs(x, space->count, trials > 1 ? (uint64_t)i : job->trial_seed, costs);
        for (int m = 0; m < 2; m++) score.measures[m] += costs[m] / trials;
    }
    score.fitness = -score.measures[0];
    return score;
}

static inline void note_generation(const Generation *done, const ParameterSpace *space,
                                   Buffer *costs, Solution *solution) {
    for (const Individual *born = done->born; born < done->born + done->born_count; born++) {
        buffer_append(costs, born->score.measures, 2 * sizeof(double));
        if (born->id == done->best_id) parameters_decode(space, born->genome, solution->values);
    }
    solution->cost = -done->best;
    solution->hypervolume = front_hypervolume(done, costs);
}

/* `yaml` is the section `search`. The costs are the measures "first" and "second". */
static inline Solution solve(const Problem *problem, const char *yaml, uint64_t seed) {
    static const char *const names[] = {"first", "second"};
    Task task = {.seed = seed,
                 .signed_fitness = true,
                 .shared_trials = true,
                 .confirm_rule = CONFIRM_REPLACES,
                 .measure_names = names,
                 .measure_count = 2};
    Parameter *items = ARENA_NEW(&task.arena, Parameter, problem->size);
    double start[MAX_PARAMETERS];
    for (int i = 0; i < problem->size; i++) {
        items[i] = problem->each;
        items[i].path = arena_print(&task.arena, "x%d", i);
        items[i].whole = i < problem->whole;
        start[i] = items[i].untuned;
    }
    const ParameterSpace space = {items, problem->size};
    Buffer untuned = {0}, costs = {0};
    parameters_encode(&space, start, &untuned);
    task.genomes = parameters_kind(&space);
    task.untuned = buffer_bytes(&untuned);

    const Setting *rows = search_settings(&task.arena);
    Document written;
    assert_ok(document_from_yaml(bytes_of_text(arena_print(&task.arena, "search: %s", yaml)),
                                 "test", &written, &error));
    Document settings = document_copy(&written);
    SearchOptions options;
    assert_ok(settings_resolve(rows, &settings, &error));
    search_derive_defaults(rows, &written, &task, &settings);
    assert_ok(search_options_read(&settings, &task, &task.arena, &options, &error));

    Solution solution = {0};
    Search *search = search_create(&options, &task, 0, 0);
    for (Job job; search_ask(search, &job);) {
        const Score score = score_problem(problem, &space, &job);
        solution.evaluations++;
        const Generation *done = search_tell(search, &score);
        if (done) note_generation(done, &space, &costs, &solution);
        if (done && problem->enough > 0 && solution.cost <= problem->enough) break;
    }
    search_free(search);
    document_free(&settings);
    document_free(&written);
    buffer_free(&costs);
    buffer_free(&untuned);
    arena_free(&task.arena);
    return solution;
}
