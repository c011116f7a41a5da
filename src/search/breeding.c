#include "search/breeding.h"

#include <stdlib.h>

enum { MATE_ATTEMPTS = 8 };

Breeder breeder_open(const Method *method, const Ranking *survivors) {
    Breeder breeder = {.survivors = survivors};
    if (!method->weigh || survivors->count == 0) return breeder;
    breeder.prospects = NEW(Prospect, survivors->count);
    breeder.cumulative = NEW(double, survivors->count);
    method->weigh(survivors, breeder.prospects);
    double total = 0;
    for (int i = 0; i < survivors->count; i++)
        breeder.cumulative[i] = total += breeder.prospects[i].weight;
    return breeder;
}

void breeder_close(Breeder *breeder) {
    free(breeder->prospects);
    free(breeder->cumulative);
}

static int pick_parent(const Breeder *breeder, Random *random) {
    int low = 0, high = breeder->survivors->count - 1;
    double mark = random_uniform(random) * breeder->cumulative[high];
    while (low < high) {
        int middle = (low + high) / 2;
        if (breeder->cumulative[middle] > mark)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Someone else, unless the parent is alone or takes nearly all the weight. */
static const Individual *pick_mate(const Breeder *breeder, Random *random, int parent) {
    int mate = parent;
    for (int i = 0; i < MATE_ATTEMPTS && mate == parent; i++) mate = pick_parent(breeder, random);
    return &breeder->survivors->ranked[mate]->individual;
}

/* The genome of another survivor of the parent's niche; empty if there is none. */
static Bytes pick_relative(const Ranking *survivors, Random *random, int parent) {
    int start = random_below(random, survivors->count);
    for (int k = 0; k < survivors->count; k++) {
        int i = (start + k) % survivors->count;
        if (i != parent &&
            survivors->ranked[i]->niche.number == survivors->ranked[parent]->niche.number)
            return survivors->ranked[i]->individual.genome;
    }
    return (Bytes){0};
}

static Origin pick_operator(const SearchOptions *options, Random *random) {
    double mark =
        random_uniform(random) * (options->mutation + options->crossover + options->graft);
    if (mark <= options->mutation) return ORIGIN_MUTATION;
    return mark <= options->mutation + options->crossover ? ORIGIN_CROSSOVER : ORIGIN_GRAFT;
}

static double breed(const Breeder *breeder, Random *random, Candidate *candidate) {
    Individual *child = &candidate->individual;
    Buffer *genome = &candidate->genome;
    const Ranking *survivors = breeder->survivors;
    const GenomeKind *kind = &survivors->task->genomes;
    int index = pick_parent(breeder, random);
    const Individual *parent = &survivors->ranked[index]->individual;
    bool refines = random_chance(random, survivors->options->refine) && kind->refine;
    candidate->niche.family = survivors->ranked[index]->niche.family;
    child->parent_a = parent->id;
    child->origin = refines ? ORIGIN_MUTATION : pick_operator(survivors->options, random);

    if (refines) {
        Bytes relative = pick_relative(survivors, random, index);
        kind->refine(kind->context, random, parent->genome, relative, genome);
    } else if (child->origin == ORIGIN_MUTATION) {
        kind->mutate(kind->context, random, parent->genome, genome);
    } else {
        const Individual *mate = pick_mate(breeder, random, index);
        child->parent_b = mate->id;
        (child->origin == ORIGIN_CROSSOVER ? kind->cross : kind->graft)(
            kind->context, random, parent->genome, mate->genome, genome);
    }

    const Task *task = survivors->task;
    const Prospect *prospect = &breeder->prospects[index];
    if (survivors->options->early_stop && task->stops_early && !task->signed_fitness)
        child->stop_below = fmax(0, refines ? prospect->bar : prospect->lowest_bar);
    return 1 + parent->score.parts;
}

double breeder_make_child(const Breeder *breeder, Random *random, Candidate *child) {
    const GenomeKind *kind = &breeder->survivors->task->genomes;
    double cost = 1;
    if (breeder->cumulative)
        cost = breed(breeder, random, child);
    else
        kind->random(kind->context, random, &child->genome);
    child->individual.genome = buffer_bytes(&child->genome);
    return cost;
}
