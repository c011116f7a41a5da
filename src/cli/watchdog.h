/* Setting an experiment up can take long, for a large floor plan, and cannot be interrupted from
 * within. If the run is asked to stop meanwhile, a thread ends the process, with the status of a
 * stop. That is safe, since a run file survives a kill at any moment. */
#pragma once

#include <pthread.h>

#include "experiment/evolution/observer.h"

typedef struct {
    const EvolutionOptions *options; /* its `setting_up` says when to act */
    pthread_t thread;
    atomic_bool running;
} Watchdog;

void watchdog_start(Watchdog *watchdog, const EvolutionOptions *options);
void watchdog_stop(Watchdog *watchdog);
