/* Species, after Krcah (2008): similar genomes share a few places, so that no one body takes over.
 * Species compete by standing, which favours a new body while its brain adapts and marks down one
 * that has stopped improving, or that has better relatives. */
#include <stdio.h>
#include <stdlib.h>

#include "search/method.h"

#define YOUTH_BONUS 0.5    /* added to a new species' standing; halves every `patience` */
#define STALLED_FLOOR 0.6  /* the share of its standing that a stalled species tends to */
#define NOTABLE_GAIN 0.02  /* of the record: less is not an improvement */
#define KIN_DISCOUNT 0.8   /* for each better species of the same family */
#define PLACE_DISCOUNT 0.6 /* each place in a species breeds this much of the one above */

typedef struct {
    const Candidate *leader;
    double standing;
    int rank; /* of its leader; breaks ties */
    int size; /* counts up as its candidates are visited */
    double weakest;
} Species;

typedef struct {
    Species *items; /* by standing, once sorted */
    int count;
} SpeciesList;

static Species *find(const SpeciesList *list, int number) {
    for (int i = 0; i < list->count; i++)
        if (list->items[i].leader->niche.number == number) return &list->items[i];
    return NULL;
}

static bool beats_record(const Candidate *leader) {
    return fitness_of(leader) > leader->niche.record + NOTABLE_GAIN * fabs(leader->niche.record);
}

static double standing_of(const Ranking *ranking, const Candidate *leader) {
    double patience = ranking->options->patience;
    double age = ranking->generation - leader->niche.founded;
    double stalled = beats_record(leader) ? 0 : ranking->generation - leader->niche.improved;
    double youth = 1 + YOUTH_BONUS * exp2(-age / patience);
    double vigour = STALLED_FLOOR + (1 - STALLED_FLOOR) * exp2(-stalled / (2 * patience));
    return leader->merit * youth * vigour;
}

static int by_standing(const void *a, const void *b) {
    const Species *x = a, *y = b;
    if (x->standing != y->standing) return x->standing > y->standing ? -1 : 1;
    return x->rank - y->rank;
}

/* The caller frees `items`. */
static SpeciesList list_species(const Ranking *ranking, bool with_newcomers) {
    SpeciesList list = {NEW(Species, ranking->count), 0};
    for (int i = 0; i < ranking->count; i++) {
        const Candidate *candidate = ranking->ranked[i];
        if ((candidate->newcomer && !with_newcomers) || find(&list, candidate->niche.number))
            continue;
        double standing = standing_of(ranking, candidate);
        for (int k = 0; k < list.count; k++)
            if (list.items[k].leader->niche.family == candidate->niche.family)
                standing *= KIN_DISCOUNT;
        list.items[list.count++] = (Species){.leader = candidate, .standing = standing, .rank = i};
    }
    qsort(list.items, (size_t)list.count, sizeof(Species), by_standing);
    return list;
}

static const Candidate *nearest_leader(const Ranking *ranking, const SpeciesList *list,
                                       const Candidate *newcomer) {
    const GenomeKind *kind = &ranking->task->genomes;
    const Candidate *nearest = NULL;
    double least = ranking->options->radius;
    for (int i = 0; i < list->count; i++) {
        const Candidate *leader = list->items[i].leader;
        double distance =
            kind->distance(kind->context, leader->individual.genome, newcomer->individual.genome);
        if (distance > least || (nearest && distance == least)) continue;
        nearest = leader;
        least = distance;
    }
    return nearest;
}

static void classify(const Ranking *ranking) {
    SpeciesList list = list_species(ranking, false);
    /* Founders beyond these would have to see most of the better ones fail their confirmation. */
    int most_compared = 3 * ranking->options->species;
    for (int i = 0; i < ranking->count; i++) {
        Candidate *candidate = ranking->ranked[i];
        if (!candidate->newcomer) continue;
        const Candidate *leader = nearest_leader(ranking, &list, candidate);
        if (leader) {
            candidate->niche = leader->niche;
            continue;
        }
        int number = ++*ranking->niches_made, family = candidate->niche.family;
        candidate->niche = (Niche){number, family ? family : number, ranking->generation,
                                   ranking->generation, fitness_of(candidate)};
        if (list.count < most_compared) list.items[list.count++].leader = candidate;
    }
    free(list.items);
}

static int places_per_species(const SearchOptions *options) {
    int places = survivor_count(options) / options->species;
    return places > 1 ? places : 1;
}

static void choose(const Ranking *ranking) {
    SpeciesList list = list_species(ranking, true);
    if (list.count > ranking->options->species) {
        Species *champion = find(&list, ranking->ranked[0]->niche.number);
        list.count = ranking->options->species;
        if (champion && champion >= list.items + list.count) list.items[list.count - 1] = *champion;
    }
    for (int i = 0; i < ranking->count; i++) {
        Species *species = find(&list, ranking->ranked[i]->niche.number);
        ranking->ranked[i]->chosen =
            species && species->size++ < places_per_species(ranking->options);
    }
    free(list.items);
}

static void settle(const Ranking *survivors) {
    SpeciesList list = list_species(survivors, true);
    for (int i = 0; i < list.count; i++) {
        const Candidate *leader = list.items[i].leader;
        Niche niche = leader->niche;
        if (beats_record(leader) || niche.founded == survivors->generation) {
            niche.improved = survivors->generation;
            niche.record = fitness_of(leader);
        }
        for (int k = 0; k < survivors->count; k++)
            if (survivors->ranked[k]->niche.number == niche.number)
                survivors->ranked[k]->niche = niche;
    }
    free(list.items);
}

static void weigh(const Ranking *survivors, Prospect *prospects) {
    const SearchOptions *options = survivors->options;
    SpeciesList list = list_species(survivors, true);
    for (int i = 0; i < survivors->count; i++) {
        Species *species = find(&list, survivors->ranked[i]->niche.number);
        if (!species) continue;
        int rank = (int)(species - list.items) + 1;
        prospects[i].weight =
            weight_of_rank(survivors, rank) * pow(PLACE_DISCOUNT, species->size++);
        species->weakest = fitness_of(survivors->ranked[i]);
    }
    double founder_bar = 0;
    if (list.count >= options->species)
        founder_bar = list.items[list.count - 1].standing / (1 + YOUTH_BONUS);
    for (int i = 0; i < survivors->count; i++) {
        const Species *species = find(&list, survivors->ranked[i]->niche.number);
        if (!species) continue;
        bool full = species->size >= places_per_species(options);
        prospects[i].bar = full ? species->weakest : species->weakest / 2;
        prospects[i].lowest_bar = fmin(prospects[i].bar, founder_bar);
    }
    free(list.items);
}

static void label(const Task *task, const Candidate *candidate, Member *member) {
    (void)task;
    snprintf(member->label, sizeof member->label, "species %d", candidate->niche.number);
}

const Method species_method = {classify, choose, settle, weigh, label};
