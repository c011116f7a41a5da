/* Inside a Cluster: what every rank has, and what the coordinator knows of the others. */
#pragma once

#include "cluster/pool.h"
#include "cluster/ranks.h"

/* A rank holds up to this many jobs for each of its workers, so that they need not wait for the
 * network or the coordinator. */
enum { DEEPEST_STOCK = 4 };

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
    double job_seconds; /* a running mean */
};
