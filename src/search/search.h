/* One population's search, as ask and tell. It knows genomes and scores, but not how scores come
 * about. Its decisions depend on the seed and the scores, never on their order of arrival. */
#pragma once

#include "base/task.h"

typedef enum { METHOD_GA, METHOD_SPECIES, METHOD_MAP_ELITES, METHOD_RANDOM } SearchMethodName;

typedef struct {
    int interval; /* generations between migrations */
    int count;    /* migrants each time */
} MigrationOptions;

/* The `search` section of an experiment. */
typedef struct {
    SearchMethodName method;
    int population, generations;
    double survival;
    double mutation, crossover, graft; /* shares of the offspring */
    double refine;                     /* share of the offspring that only has values changed */
    int species, patience;
    double radius, pressure;
    bool early_stop, confirm;
    double confirm_above;   /* share of the best fitness */
    SettingList start_from; /* of const char * */
    int islands;
    MigrationOptions migration;
} SearchOptions;

extern const Setting search_settings[];

/* YAML for the settings whose defaults differ under the method of this name; NULL if none do. */
const char *search_method_defaults(const char *method);

typedef struct Search Search;

/* Of the task, only its genome kind, traits and flags are used; its `type` may be NULL. The task
 * outlives the search. Ids are unique over all `options->islands` islands, and rise with the
 * generation. */
Search *search_create(const SearchOptions *options, const Task *task, int run, int island);
void search_free(Search *search);

/* Before the first ask: a genome for generation 0, with origin `seed`. The task's untuned values
 * are there already. */
void search_start_from(Search *search, Bytes genome);

/* Before the first ask: goes on after the generation that gave this state. */
bool search_restore(Search *search, Bytes state, Error *error);

/* The next job, or false while the search waits for scores or is finished. The first ask after a
 * complete generation breeds the next. */
bool search_ask(Search *search, Job *job);

/* Takes scores in any order. NULL until a generation's last score is in; the generation then lasts
 * until the next call that changes the search. A score that was not asked for is ignored. */
const Generation *search_tell(Search *search, const Score *score);

int search_generations_done(const Search *search);
bool search_finished(const Search *search);

/* Between a complete generation and the next ask: appends the best `count` members to a packet,
 * and offers another island's packet to this population. Migrants keep their ids and scores. */
void search_emigrants(const Search *search, int count, Buffer *packet);
bool search_immigrate(Search *search, Bytes packet, Error *error);
