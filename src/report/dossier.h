/* What the chapters of a report share. Each chapter adds its keys to the page's data, whose form
 * page/data.js describes. */
#pragma once

#include "archive/archive.h"
#include "experiment/subject.h"
#include "report/report.h"

typedef struct {
    const ReportRequest *request;
    json_t *data;

    /* The run that the page tells of in full. */
    const char *path;
    Archive *archive;
    const RunHeader *header;
    RunSummary summary;
    GenerationList progress;
    Individual champion; /* its id is 0 if there is none */
    Subject subject;     /* has no experiment without a champion, or if only a plugin can read it */
    int64_t *first_born; /* for each row of `progress`, its lowest id; set by chapter_operators */

    Buffer cast; /* of Casting */
    Arena arena;
} Dossier;

bool chapter_runs(Dossier *dossier, Error *error); /* also chooses `path` */
bool chapter_operators(Dossier *dossier, Error *error);
bool chapter_family(Dossier *dossier, Error *error);
bool chapter_niches(Dossier *dossier, Error *error);
bool chapter_parameters(Dossier *dossier, Error *error);
bool chapter_audit(Dossier *dossier, Error *error);
bool chapter_settings(Dossier *dossier, Error *error);
void chapter_footage(Dossier *dossier, size_t room); /* adds at most `room` bytes */

/* Takes over `value`. One that needs more than `limit` bytes gives way to a note. */
void dossier_put(Dossier *dossier, const char *key, json_t *value, size_t limit);

/* Tells the reader what the page lacks, and why. */
PRINTF_LIKE(2, 3) void dossier_note(Dossier *dossier, const char *format, ...);

void dossier_announce(const Dossier *dossier, const char *step);

/* Asks for a replay of the individual, ahead of those with a higher `priority`. */
typedef struct {
    int64_t id;
    int priority;
} Casting;

void dossier_cast(Dossier *dossier, int64_t id, int priority);

/* NULL if genomes cannot be read. */
const Task *dossier_task(const Dossier *dossier);

json_t *dossier_individual(const Individual *individual);

/* A name or a phrase as a JSON string: cut if it is very long, and valid whatever its bytes. */
json_t *dossier_text(const char *text);

/* Appends to the list under `key`, which it makes if need be. */
void column_append(json_t *columns, const char *key, double value);

/* Index number `pick` of `picks` spread evenly over `count` items, the first and last included. */
int spread_index(int pick, int picks, int count);

static inline int at_most(int count, int most) {
    return count < most ? count : most;
}
