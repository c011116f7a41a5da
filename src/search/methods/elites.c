/* MAP-Elites (Mouret and Clune 2015): a grid over the task's traits, whose every cell keeps the
 * best individual that has landed in it. */
#include <stdio.h>
#include <stdlib.h>

#include "search/breeding.h"

static int bin_of(const Task *task, const Candidate *candidate, int trait) {
    int bins = task->traits[trait].bins;
    return (int)clamp(candidate->individual.score.traits[trait] * bins, 0, bins - 1);
}

static void classify(const Ranking *ranking) {
    const Task *task = ranking->task;
    for (int i = 0; i < ranking->count; i++) {
        int cell = 0;
        for (int trait = 0; trait < task->trait_count; trait++)
            cell = cell * task->traits[trait].bins + bin_of(task, ranking->ranked[i], trait);
        ranking->ranked[i]->niche.number = cell + 1;
    }
}

static void select_elites(const Ranking *ranking) {
    int cells = 1;
    for (int trait = 0; trait < ranking->task->trait_count; trait++)
        cells *= ranking->task->traits[trait].bins;
    bool *taken = NEW(bool, cells);
    for (int i = 0; i < ranking->count; i++) {
        Candidate *candidate = ranking->ranked[i];
        int cell = (int)clamp(candidate->niche.number - 1, 0, cells - 1);
        candidate->chosen = !taken[cell];
        taken[cell] = true;
    }
    free(taken);
}

/* A child with a new structure can land anywhere, so it only has to keep up with the weakest
 * quarter of the map. */
static void weigh(const Ranking *survivors, Prospect *prospects) {
    double modest = fitness_of(survivors->ranked[survivors->count * 3 / 4]);
    for (int i = 0; i < survivors->count; i++) {
        double own = fitness_of(survivors->ranked[i]);
        prospects[i] =
            (Prospect){weight_of_rank(survivors->options->own, survivors->generation, i + 1), own,
                       fmin(own, modest)};
    }
}

static void propose(const Ranking *survivors, Birth *births, int count) {
    breed_children(survivors, weigh, births, count);
}

static void label(const Ranking *survivors, const Candidate *candidate, Member *member) {
    const Task *task = survivors->task;
    Buffer text = {0};
    for (int i = 0; i < task->trait_count; i++) {
        const Trait *trait = &task->traits[i];
        int bin = member->cell[i] = bin_of(task, candidate, i);
        buffer_print(&text, "%s%s ", i ? ", " : "", trait->name);
        if (trait->labels)
            buffer_print(&text, "%s", trait->labels[bin]);
        else
            buffer_print(&text, "%d/%d", bin + 1, trait->bins);
    }
    snprintf(member->label, sizeof member->label, "%s", buffer_text(&text));
    buffer_free(&text);
}

static bool prepare(const SearchOptions *options, void *own, const Task *task,
                    const Document *settings, Error *error) {
    (void)options, (void)own;
    return task->trait_count > 0 || task->cannot_evolve ||
           BAD_VALUE(settings, "search.method", error,
                     "map-elites needs traits, and there are none");
}

static const Setting rows[] = {NICHE_PRESSURE_ROWS, {0}};

const Method elites_method = {.name = "map-elites",
                              .defaults = NICHE_DEFAULTS,
                              .settings = rows,
                              .settings_size = sizeof(NichePressure),
                              .prepare = prepare,
                              .propose = propose,
                              .classify = classify,
                              .select = select_elites,
                              .label = label};
