/* A subject: one genome with the experiment to try it in. Named as run.db (its champion),
 * run.db:ID, genome.json, or a flock or crowd experiment.yaml (its values as written). */
#pragma once

#include "experiment/experiment.h"

typedef struct {
    Experiment *experiment; /* with the overrides applied */
    char *label;            /* "swim.db:812", "snake" */
    char *run_path;         /* NULL unless it came from a run file */
    Individual individual;  /* its id is 0 if it was never part of a run */
    bool has_fitness;       /* individual.score.fitness is a stored one */
    bool overridden;        /* settings differ from those that it was scored under */
    Buffer genome;          /* owns individual.genome */
} Subject;

bool subject_load(const char *name, const Overrides *overrides, Subject *subject, Error *error);
void subject_free(Subject *subject);

/* Opens the subject's plain trial number `index`: the one that `view` and `export` show. */
bool subject_open_trial(const Subject *subject, int index, Trial **trial, Error *error);

/* The subject as a genome file. */
json_t *subject_to_json(const Subject *subject);
