/* What each operator gained, from one pass over every individual of the run. */
#include <math.h>
#include <stdlib.h>

#include "report/dossier.h"

enum { PAGE_ROWS = 4096, MOST_PERIODS = 24, LEAST_POOL = 40, OPERATORS_BYTES = 50000 };

typedef struct {
    int64_t id;
    double fitness;
    Origin origin;
} Birth;

typedef struct {
    int64_t births, improved; /* improved: fitter than each of its parents */
    double generations;       /* the sum of theirs */
} Count;

typedef struct {
    Count total, periods[MOST_PERIODS];
    int records;        /* times that it gave the run a new champion */
    double record_gain; /* by how much, in all */
} Ledger;

typedef struct {
    Buffer births; /* of Birth, in order of id */
    Ledger ledgers[ORIGIN_COUNT];
    int64_t statuses[STATUS_COUNT];
    int generations, periods;
} Census;

static int compare_to_birth(const void *id, const void *birth) {
    const int64_t wanted = *(const int64_t *)id, found = ((const Birth *)birth)->id;
    return (wanted > found) - (wanted < found);
}

static const Birth *find_birth(const Census *census, int64_t id) {
    if (!id || !census->births.data) return NULL;
    return bsearch(&id, census->births.data, census->births.size / sizeof(Birth), sizeof(Birth),
                   compare_to_birth);
}

static bool beats_parents(const Census *census, const Individual *child) {
    const Birth *a = find_birth(census, child->parent_a), *b = find_birth(census, child->parent_b);
    const double fitness = child->score.fitness;
    return a && !status_is_void(child->score.status) && fitness > a->fitness &&
           (!b || fitness > b->fitness);
}

static int period_of(const Census *census, int generation) {
    return (int)((int64_t)generation * census->periods / census->generations);
}

static void count_individual(Census *census, const Individual *individual) {
    const bool improved = beats_parents(census, individual);
    Ledger *ledger = &census->ledgers[individual->origin];
    Count *counts[] = {&ledger->total, &ledger->periods[period_of(census, individual->generation)]};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        counts[i]->births++;
        counts[i]->improved += improved;
        counts[i]->generations += individual->generation;
    }
    census->statuses[individual->score.status]++;
    const Birth birth = {individual->id, individual->score.fitness, individual->origin};
    buffer_append(&census->births, &birth, sizeof birth);
}

static bool take_census(Dossier *dossier, Census *census, Error *error) {
    bool ok = true;
    int64_t after = 0;
    for (int found = PAGE_ROWS; ok && found == PAGE_ROWS;) {
        Arena arena = {0};
        IndividualList page = {0};
        ok = archive_page(dossier->archive, after, PAGE_ROWS, DETAIL_ROW, &arena, &page, error);
        found = page.count;
        for (int i = 0; ok && i < found; i++) {
            const Individual *individual = &page.items[i];
            after = individual->id;
            /* A run that goes on may have added to the file since its progress was read. */
            if (individual->generation >= census->generations) continue;
            int64_t *first = &dossier->first_born[individual->generation];
            if (!*first) *first = individual->id;
            count_individual(census, individual);
        }
        arena_free(&arena);
    }
    return ok;
}

/* The gains add up to the rise of the best fitness since the first champion. */
static void credit_records(Census *census, const GenerationList *progress) {
    for (int i = 1; i < progress->count; i++) {
        const GenerationRow *row = &progress->items[i], *before = row - 1;
        const Birth *champion = find_birth(census, row->best_id);
        if (!champion || !before->best_id || row->best_id == before->best_id) continue;
        census->ledgers[champion->origin].records++;
        census->ledgers[champion->origin].record_gain += row->best - before->best;
    }
}

/* A rare operator's periods are pooled until their rate means something. */
static json_t *history_json(const Census *census, const Ledger *ledger) {
    json_t *history = json_object();
    Count pool = {0};
    int64_t left = ledger->total.births;
    for (int p = 0; p < census->periods; p++) {
        const Count *count = &ledger->periods[p];
        pool.births += count->births;
        pool.improved += count->improved;
        pool.generations += count->generations;
        left -= count->births;
        if (!pool.births || (left && (pool.births < LEAST_POOL || left < LEAST_POOL))) continue;
        column_append(history, "generation", pool.generations / (double)pool.births);
        column_append(history, "improved", (double)pool.improved / (double)pool.births);
        pool = (Count){0};
    }
    return history;
}

static json_t *ledger_json(const Census *census, Origin origin) {
    const Ledger *ledger = &census->ledgers[origin];
    return json_pack("{s:s, s:I, s:I, s:i, s:o, s:o}", "origin", origin_name(origin), "births",
                     (json_int_t)ledger->total.births, "improved",
                     (json_int_t)ledger->total.improved, "records", ledger->records, "record_gain",
                     json_number_or_null(ledger->record_gain), "history",
                     history_json(census, ledger));
}

static void put_census(Dossier *dossier, const Census *census) {
    json_t *operators = json_array(), *statuses = json_array();
    for (int origin = 0; origin < ORIGIN_COUNT; origin++)
        if (census->ledgers[origin].total.births)
            json_array_append_new(operators, ledger_json(census, (Origin)origin));
    for (Status status = 0; status < STATUS_COUNT; status++)
        if (census->statuses[status])
            json_array_append_new(statuses,
                                  json_pack("{s:s, s:s, s:I}", "name", status_name(status),
                                            "meaning", status_meaning(status), "count",
                                            (json_int_t)census->statuses[status]));
    dossier_put(dossier, "operators", operators, OPERATORS_BYTES);
    dossier_put(dossier, "statuses", statuses, OPERATORS_BYTES);
}

bool chapter_operators(Dossier *dossier, Error *error) {
    const int generations = dossier->progress.count;
    dossier->first_born = ARENA_NEW(&dossier->arena, int64_t, generations);
    if (!generations) return true;
    dossier_announce(dossier, "reading the individuals");
    Census census = {.generations = generations, .periods = at_most(generations, MOST_PERIODS)};
    const bool ok = take_census(dossier, &census, error);
    if (ok) {
        credit_records(&census, &dossier->progress);
        put_census(dossier, &census);
    }
    buffer_free(&census.births);
    return ok;
}
