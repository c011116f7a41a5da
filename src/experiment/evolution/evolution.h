/* The loop that joins search, cluster and archive, for all the runs of a plan. */
#pragma once

#include "cluster/cluster.h"
#include "experiment/evolution/observer.h"

/* Begins or resumes each run, and takes it to its end. A stop is an ERROR_STOPPED. However it ends,
 * every generation that was reported is on the disk. */
bool evolve(const Plan *plan, Cluster *cluster, const EvolutionOptions *options, Error *error);
