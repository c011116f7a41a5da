/* Both ends of a lease: a worker takes one island over for some generations, breeds and scores it,
 * and sends back the generations packed for the run file. Then it forgets the island, so the next
 * lease may go to any worker. */
#pragma once

#include "archive/packing.h"
#include "cluster/cluster.h"
#include "experiment/experiment.h"
#include "search/islands.h"

/* A lease ends with the generation that passes either of these, so that a kill undoes little, and
 * islands take turns. */
enum { USUAL_LEASE_SECONDS = 1, USUAL_LEASE_BYTES = 2 << 20 };

Packing lease_packing(const Experiment *experiment);

void lease_write_request(const IslandLease *lease, Buffer *request);

/* For a Scorer; `run` is an Experiment. */
void lease_serve(const Scorer *scorer, void *run, Bytes request, Buffer *reply);

/* The bytes point into the reply. */
typedef struct {
    Bytes generations, members, search_state; /* all empty if it completed no generation */
    Bytes faults;                             /* encoded scores that the user should hear of */
    Bytes unfinished; /* encoded scores of a generation that took too long for one worker */
    bool too_slow;
    int64_t trials;
    double trial_seconds;
} LeaseReturn;

LeaseReturn lease_read_return(Bytes reply);
