/* The workers of one rank: gives them jobs as they come free, and replaces those that die or hang.
 */
#pragma once

#include "cluster/message.h"
#include "cluster/spawner.h"

typedef struct Pool Pool;

/* Workers start when they are first needed. */
Pool *pool_create(Spawner *spawner, int size, double stall_seconds);
void pool_free(Pool *pool);

/* Takes over a setup, a drop, a job, a call or a lease. */
void pool_accept(Pool *pool, QueuedMessage *queued);

/* How many jobs and calls it has accepted and not yet answered. */
int pool_load(const Pool *pool);

/* Works until there is news, for at most `seconds`. Appends answers, failures and stalls. */
void pool_work(Pool *pool, double seconds, MessageQueue *answers);
