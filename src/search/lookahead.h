/* Work for workers that would otherwise wait for the last scores of a round.
 *
 * A forecast is a copy of the search that goes on as if those scores will change nothing. Its jobs
 * are run early and their scores kept. If the real search later asks for the very same job, the
 * score is there already; otherwise it is dropped. A score depends on nothing but its job, so the
 * results are the same with any amount of looking ahead, or none. */
#pragma once

#include "search/search.h"

typedef struct Lookahead Lookahead;

/* The search outlives it. */
Lookahead *lookahead_create(const Search *search, const SearchOptions *options);
void lookahead_free(Lookahead *lookahead);

/* A job that the search is likely to ask for. Its id is negative. */
bool lookahead_ask(Lookahead *lookahead, Job *job);

bool lookahead_is_under_way(const Lookahead *lookahead); /* it has a forecast */

static inline bool lookahead_owns(const Score *score) {
    return score->id < 0;
}

/* Takes the score of such a job. True if the search is waiting for it: it then has its real id. */
bool lookahead_tell(Lookahead *lookahead, Score *score);

typedef enum {
    LOOKAHEAD_MISSED,    /* the job has to be run */
    LOOKAHEAD_UNDER_WAY, /* lookahead_tell will give its score */
    LOOKAHEAD_SCORED
} LookaheadMatch;

/* For each job that the search asks for. */
LookaheadMatch lookahead_claim(Lookahead *lookahead, const Job *job, Score *score);

/* Call it whenever the search is told a score: the forecast is then out of date. */
void lookahead_reconsider(Lookahead *lookahead);
