/* Sims's algorithm: the best survive, and breed in proportion to their fitness. */
#include "search/breeding.h"

/* Keeps a population in which nobody has moved yet breeding. */
#define LEAST_WEIGHT 1e-12

static void select_best(const Ranking *ranking) {
    int places = survivor_count(ranking->options);
    for (int i = 0; i < ranking->count; i++) ranking->ranked[i]->chosen = i < places;
}

static void weigh_by_merit(const Ranking *survivors, Prospect *prospects) {
    bool full = survivors->count >= survivor_count(survivors->options);
    double bar = full ? fitness_of(survivors->ranked[survivors->count - 1]) : 0;
    for (int i = 0; i < survivors->count; i++)
        prospects[i] = (Prospect){survivors->ranked[i]->merit + LEAST_WEIGHT, bar, bar};
}

static void propose(const Ranking *survivors, Birth *births, int count) {
    breed_children(survivors, weigh_by_merit, births, count);
}

const Method classic_method = {.name = "ga", .propose = propose, .select = select_best};

/* The baseline keeps the best too, so that they are confirmed alike, but never breeds from them. */
const Method random_method = {.name = "random", .propose = breed_at_random, .select = select_best};
