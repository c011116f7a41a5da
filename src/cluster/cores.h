/* How many workers a process should start. */
#pragma once

#include <sched.h>

/* The cores that this process may run on. */
cpu_set_t cores_allowed(void);

/* Deals out the cores of one machine among the processes that are allowed on them, and gives the
 * number that falls to process `own`: at least 1. */
int cores_share(const cpu_set_t *allowed, int process_count, int own);

/* Of `granted` cores, how many none of the processes is allowed on. */
int cores_unused(const cpu_set_t *allowed, int process_count, int granted);

/* The cores' worth of time that a container's quota allows; INT_MAX without a quota. */
int cores_quota(void);
