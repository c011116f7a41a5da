/* The `search` section of an experiment: the settings that all methods share, and each one's own.
 */
#pragma once

#include "base/task.h"

typedef struct {
    int interval; /* generations between migrations */
    int count;    /* migrants each time */
} MigrationOptions;

typedef struct {
    const struct Method *method;
    const void *own; /* the method's own settings, in the struct that it defines */
    int population, generations;
    double survival;
    double mutation, crossover, graft; /* shares of the offspring */
    double refine;                     /* share of the offspring that only has values changed */
    bool early_stop, confirm;
    double confirm_above;   /* share of the best fitness */
    SettingList start_from; /* of const char * */
    int islands;
    MigrationOptions migration;
} SearchOptions;

/* A table whose one row is the section `search`, with the rows of every method. It is for resolving
 * and describing; only search_options_read binds it. */
const Setting *search_settings(Arena *arena);

/* Before resolving: fills in the settings whose defaults differ under the chosen method. `rows` is
 * the document's whole table. */
bool search_inherit_defaults(const Setting *rows, Document *settings, Error *error);

/* Reads the section `search` of resolved settings, and checks it against the task. */
bool search_options_read(const Document *settings, const Task *task, Arena *arena,
                         SearchOptions *options, Error *error);
