/* One run while it is open: joins its search to its file. */
#pragma once

#include "cluster/cluster.h"
#include "experiment/evolution/observer.h"

typedef struct Run Run;

bool run_open(const Plan *plan, int index, Cluster *cluster, const EvolutionOptions *options,
              Run **run, Error *error);

/* Writes what is still unwritten, scores of unfinished generations too, and frees the run. */
bool run_close(Run *run, Error *error);

/* As search_ask and search_tell. A score that completes a generation has it committed. */
bool run_ask(Run *run, Job *job);
void run_tell(Run *run, const Score *score);

/* For a run that has the workers to itself, once run_ask has returned false: a job for a worker
 * that would stand idle. See search/lookahead.h. */
bool run_ask_ahead(Run *run, Job *job);

/* Every score that comes from a worker goes here first. False if it was run ahead and the search
 * has no use for it yet; otherwise it is ready for run_tell. */
bool run_receive(Run *run, Score *score);

/* Call it once ask has returned false. When the search is over, it begins the review. */
bool run_advance(Run *run, Error *error);
bool run_take_review(Run *run, const Result *result, Error *error);
bool run_finished(const Run *run);

/* Announces the generations that have reached the disk, and adds this run to the progress. */
bool run_report(Run *run, Progress *progress, Error *error);
