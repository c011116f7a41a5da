/* A run's populations, as one ask and tell. They form a ring: every `migration.interval`
 * generations each sends its best to the next, which waits for them before it breeds. So an island
 * never waits for more than one other, and who migrates depends on no timing. */
#pragma once

#include "search/search.h"

typedef struct Islands Islands;

/* The options and the task outlive the islands. */
Islands *islands_create(const SearchOptions *options, const Task *task, int run);
void islands_free(Islands *islands);

/* Before the first ask, each island gets either the starters or its latest generation's state. */
void islands_start_from(Islands *islands, int island, Bytes genome);
bool islands_restore(Islands *islands, int island, Bytes state, Error *error);
void islands_recall_evaluations(Islands *islands, int island, int64_t evaluations);

/* As search_ask and search_tell. A generation's state includes the migrants under way from it. */
bool islands_ask(Islands *islands, Job *job);
const Generation *islands_tell(Islands *islands, const Score *score);

/* The search of a run that has only one island; else NULL. */
const Search *islands_sole_search(const Islands *islands);

int islands_generations_done(const Islands *islands); /* by the slowest */
bool islands_finished(const Islands *islands);

/* Call it once ask has returned false. Fails if saved states did not fit together. */
bool islands_check(const Islands *islands, Error *error);
