/* The genetic algorithm as ask and tell, for a host program with its own simulator. The result
 * depends on the seed and on the fitnesses told, never on the order in which they are told. */
#ifndef BESTIARY_SEARCH_H
#define BESTIARY_SEARCH_H

#include "library.h"

typedef struct BestiarySearch BestiarySearch;

typedef struct {
    const char *name; /* names that differ only after the last dot are inherited together */
    double low, high;
    double start;     /* the first generation includes the starting values */
    bool logarithmic; /* vary it by factors; `low` must be above 0 */
    bool whole;       /* only whole numbers */
} BestiaryParameter;

typedef struct {
    int64_t id;
    const double *values; /* one for each parameter; they last until the next call */
    uint64_t trial_seed;  /* for a simulator that draws random numbers */
    bool confirming;      /* a would-be survivor is asked again: score it with more care */
    double fitness;       /* set only for the best and the members */
} BestiaryCandidate;

/* `settings` is NULL, or YAML with the keys of an experiment's `search` section, such as
 * "{population: 40, generations: 30}". Copies its arguments. NULL on failure. */
BESTIARY_EXPORT BestiarySearch *bestiary_search_create(const BestiaryParameter *parameters,
                                                       int count, uint64_t seed,
                                                       const char *settings, BestiaryError *error);

/* The same for a search that needs more than one number from each trial: nsga2, whose `objectives`
 * name them, and map-elites, whose `map` does. `measure_names` ends with NULL. */
BESTIARY_EXPORT BestiarySearch *bestiary_search_create_measured(const BestiaryParameter *parameters,
                                                                int count,
                                                                const char *const *measure_names,
                                                                uint64_t seed, const char *settings,
                                                                BestiaryError *error);
BESTIARY_EXPORT void bestiary_search_free(BestiarySearch *search);

/* The next candidate. False while the search waits for fitnesses, and once it has finished. Ask
 * many times before telling, to score candidates in parallel. */
BESTIARY_EXPORT bool bestiary_search_ask(BestiarySearch *search, BestiaryCandidate *candidate);

/* Higher is better. NaN or infinity marks a failed trial, which ranks below all others. True if
 * this completed a generation. */
BESTIARY_EXPORT bool bestiary_search_tell(BestiarySearch *search,
                                          const BestiaryCandidate *candidate, double fitness);

/* With a number for each of the measures' names. */
BESTIARY_EXPORT bool bestiary_search_tell_measured(BestiarySearch *search,
                                                   const BestiaryCandidate *candidate,
                                                   double fitness, const double *measures);

BESTIARY_EXPORT int bestiary_search_generations(const BestiarySearch *search); /* complete ones */
BESTIARY_EXPORT bool bestiary_search_finished(const BestiarySearch *search);

/* The champion of the complete generations; false while there is none. */
BESTIARY_EXPORT bool bestiary_search_best(BestiarySearch *search, BestiaryCandidate *best);

/* Those that the search keeps, from index 0 and best first; false past the last. Under nsga2 they
 * are the front. `measures`, unless it is NULL, gets a number for each name. */
BESTIARY_EXPORT bool bestiary_search_member(BestiarySearch *search, int index,
                                            BestiaryCandidate *member, double *measures);

/* The state after the last complete generation; NULL before the first. It lasts until the next
 * tell. */
BESTIARY_EXPORT const void *bestiary_search_state(const BestiarySearch *search, size_t *size);

/* Before the first ask, on a search created with the same arguments: goes on from that state. */
BESTIARY_EXPORT bool bestiary_search_restore(BestiarySearch *search, const void *state, size_t size,
                                             BestiaryError *error);

#endif
