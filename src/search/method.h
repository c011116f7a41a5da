/* What sets one search method apart from another: who survives, and who breeds. The rounds of
 * scoring and confirmation around that are the same for all, in search.c. */
#pragma once

#include "search/search.h"

/* A species or a cell. Each of its candidates carries a copy. */
typedef struct {
    int number;
    int family;            /* the number of the first species in its line of first parents */
    int founded, improved; /* generations */
    double record;         /* its best fitness when it last improved */
} Niche;

typedef struct {
    Individual individual;
    Buffer genome; /* owns individual.genome */
    Niche niche;
    bool newcomer; /* born or arrived since the last selection */
    bool chosen;
    double merit; /* at least 0: the fitness or, if that has a sign, the share that it beats */
} Candidate;

/* Those who may survive or breed, best first; the older first among equals. */
typedef struct {
    const SearchOptions *options;
    const Task *task;
    int generation;
    Candidate **ranked;
    int count;
    int *niches_made; /* for numbering new ones */
} Ranking;

/* A survivor's prospects as a parent. */
typedef struct {
    double weight;     /* relative chance of being picked */
    double bar;        /* the fitness that a child like it must beat to survive */
    double lowest_bar; /* the same for a child that may belong to another niche */
} Prospect;

typedef struct {
    /* Optional: gives each newcomer its niche. */
    void (*classify)(const Ranking *ranking);
    /* Sets `chosen`, always for the best too. Called again whenever a confirmation moves a score.
     */
    void (*choose)(const Ranking *ranking);
    /* Optional: updates the niches of the survivors, once they are final. */
    void (*settle)(const Ranking *survivors);
    /* One prospect for each survivor. NULL for a method that never breeds. */
    void (*weigh)(const Ranking *survivors, Prospect *prospects);
    /* Optional: names a survivor's niche. */
    void (*label)(const Task *task, const Candidate *candidate, Member *member);
} Method;

extern const Method classic_method, random_method, species_method, elites_method;

/* At least one, and fewer than the population. */
int survivor_count(const SearchOptions *options);

/* The chance of breeding for the niche of this rank, from 1. The favour for the top ranks builds up
 * over the first generations, when the eventual winner is still anyone's guess. */
static inline double weight_of_rank(const Ranking *ranking, int rank) {
    double maturity =
        ranking->generation / (double)(ranking->generation + ranking->options->patience);
    return pow(rank, -ranking->options->pressure * maturity);
}

static inline double fitness_of(const Candidate *candidate) {
    return candidate->individual.score.fitness;
}
