/* Both ends of what workers are asked to do. A worker gets its whole experiment as bytes, so it
 * needs no file but the plugin. */
#pragma once

#include "archive/archive.h"
#include "cluster/cluster.h"
#include "experiment/experiment.h"

extern const Scorer experiment_scorer;

/* For cluster_add_run. */
void scoring_write_setup(const Experiment *experiment, Buffer *setup);

/* What is done with the champion, or an ancestor, once the search is over. */
typedef enum { REVIEW_AUDIT, REVIEW_TRACKS } ReviewKind;

/* For cluster_submit_call. */
void scoring_write_review(ReviewKind kind, const Individual *individual, Buffer *request);

/* Stores the reply in the run file. `problem`, unless it stays empty, says why there was nothing
 * to store. */
bool scoring_store_review(Archive *archive, int64_t id, Bytes reply, Buffer *problem, Error *error);
