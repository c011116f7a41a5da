/* What follows a run's last generation: its champion is audited, and its motion is stored. Workers
 * do both, since a task may crash or hang. */
#pragma once

#include "archive/archive.h"
#include "cluster/cluster.h"
#include "experiment/evolution/observer.h"

typedef struct {
    int run; /* its index in the plan */
    const char *path;
    const Experiment *experiment;
    Archive *archive;
    Cluster *cluster;
    const EvolutionOptions *options;
    int pending; /* requests that have not been answered */
} Review;

/* Asks for whatever the run file does not hold yet. */
bool review_begin(Review *review, Error *error);

/* Stores one answer. */
bool review_take(Review *review, const Result *result, Error *error);
