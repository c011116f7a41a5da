/* The `search` section of an experiment. */
#include <strings.h>

#include "search/search.h"

static const char *const method_names[] = {"ga", "species", "map-elites", "random", NULL};

static const Setting subject_row = {.type = SETTING_TEXT};

static const Setting migration_rows[] = {
    INTEGER_ROW(MigrationOptions, interval, "10", "generations", 1, 1e6,
                "how often an island sends migrants to the next"),
    INTEGER_ROW(MigrationOptions, count, "2", "", 0, 1000, "how many of its best it sends"),
    {0},
};

const Setting search_settings[] = {
    CHOICE_ROW(SearchOptions, method, "ga", method_names,
               "ga is the classic algorithm; random is a baseline that never breeds"),
    INTEGER_ROW(SearchOptions, population, "300", "", 2, 100000, "individuals on each island"),
    INTEGER_ROW(SearchOptions, generations, "100", "", 1, 1e7,
                "generations, the random first one included; raise it to extend a run"),
    REAL_ROW(SearchOptions, survival, "0.2", "", 0.001, 0.9,
             "share of the population that survives; offspring fill the rest"),
    REAL_ROW(SearchOptions, mutation, "0.4", "", 0, 1, "relative share of offspring by mutation"),
    REAL_ROW(SearchOptions, crossover, "0.3", "", 0, 1, "relative share of offspring by crossover"),
    REAL_ROW(SearchOptions, graft, "0.3", "", 0, 1, "relative share of offspring by grafting"),
    REAL_ROW(SearchOptions, refine, "0", "", 0, 1,
             "share of offspring set aside for mutations that change values but no structure"),
    INTEGER_ROW(SearchOptions, species, "16", "", 1, 1000, "species: how many are kept"),
    REAL_ROW(SearchOptions, radius, "0.25", "", 0, 1,
             "species: the distance from every leader at which a child founds its own"),
    INTEGER_ROW(SearchOptions, patience, "10", "generations", 1, 1e6,
                "species: how long a new body is favoured, and a stalled one tolerated"),
    REAL_ROW(SearchOptions, pressure, "1.5", "", 0, 10,
             "species, map-elites: the niche of rank r breeds in proportion to r^-pressure"),
    BOOLEAN_ROW(SearchOptions, early_stop, "true", "end a trial that is too slow to survive"),
    BOOLEAN_ROW(SearchOptions, confirm, "true",
                "try would-be survivors again, with finer steps or on more trials"),
    REAL_ROW(SearchOptions, confirm_above, "0", "", 0, 1,
             "survivors under this share of the best fitness go unconfirmed"),
    {.name = "start_from",
     .type = SETTING_LIST,
     .offset = offsetof(SearchOptions, start_from),
     .item = &subject_row,
     .size = sizeof(const char *),
     .help = "subjects to put in generation 0: genome.json, run.db or run.db:ID"},
    INTEGER_ROW(SearchOptions, islands, "1", "", 1, 4096, "populations that evolve side by side"),
    SECTION_ROW(SearchOptions, migration, migration_rows, "between islands"),
    {0},
};

const char *search_method_defaults(const char *method) {
    bool has_niches = strcasecmp(method, method_names[METHOD_SPECIES]) == 0 ||
                      strcasecmp(method, method_names[METHOD_MAP_ELITES]) == 0;
    if (!has_niches) return NULL;
    return "search: {refine: 0.5, mutation: 0.5, crossover: 0.2, graft: 0.3, confirm_above: 0.7}";
}
