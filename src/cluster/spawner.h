/* A small process that forks the workers. It starts before MPI and any thread, because a process
 * that has either cannot fork safely. It and its workers die with their parents. */
#pragma once

#include <sys/types.h>

#include "cluster/cluster.h"

typedef struct {
    const Scorer *scorer;
    pid_t process; /* 0 when there is none */
    int socket;
} Spawner;

bool spawner_start(Spawner *spawner, const Scorer *scorer, Error *error);
void spawner_stop(Spawner *spawner);

/* Starts a worker, and gives a non-blocking socket to it. */
bool spawner_spawn(Spawner *spawner, pid_t *worker, int *socket, Error *error);

/* Kills the worker if it still runs. True if it had ended by a fault of its own, rather than by a
 * signal from outside. */
bool spawner_reap(Spawner *spawner, pid_t worker);
