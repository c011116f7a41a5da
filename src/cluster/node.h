/* Inside a Cluster: what every rank has, and what the coordinator knows of the others. */
#pragma once

#include "cluster/pace.h"
#include "cluster/pool.h"
#include "cluster/ranks.h"

/* For each of its workers a rank holds jobs enough for this long, within these numbers, so that
 * they need not wait for the network or the coordinator. */
#define STOCK_SECONDS 0.25
enum { SHALLOWEST_STOCK = 2, DEEPEST_STOCK = 16 };

typedef struct {
    int workers, load; /* the load is jobs sent and not yet answered */
    Queue known_runs;
    Buffer outgoing;
} Peer;

struct Cluster {
    Spawner spawner;
    Ranks *ranks; /* NULL without MPI */
    pid_t launcher;
    Pool *pool;
    int own_workers;
    double last_news; /* the clock, when a message last came from or went to another rank */

    ClusterFacts facts;
    Peer *peers; /* by rank */
    Queue setups, submitted, waiting, answers;
    Parcel *collected;
    Pace pace;
};
