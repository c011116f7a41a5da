/* The candidates of one search: their storage, their ranking, and their saved form. */
#pragma once

#include "search/method.h"

typedef struct {
    Candidate *items;
    int count;
} Population;

/* A blank newcomer. The pointer lasts until the next change. */
Candidate *population_add(Population *population);
void population_free(Population *population);

/* Appends a copy of each candidate, with a genome of its own. */
void population_copy(Population *to, const Population *from);

/* Fills in the ranking's `ranked` and `count` with those whose trials ran to the end, and sets
 * their merit. The caller frees `ranked`. */
void population_rank(const Population *population, Ranking *ranking);

/* Keeps the chosen of a ranking of this population, in its order, and frees the others. */
void population_keep_chosen(Population *population, const Ranking *ranking);

/* Appends the first `count`, each with so many objectives. */
void population_encode(const Population *population, int count, int objectives, Buffer *out);

/* Adds those that it does not have yet, as newcomers. */
bool population_decode(Population *population, Reader *reader, const GenomeKind *kind,
                       int objectives, Error *error);
