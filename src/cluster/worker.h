/* The life of a worker process. */
#pragma once

#include "cluster/cluster.h"

/* Answers the messages on the socket until its other end closes. */
void worker_serve(const Scorer *scorer, int socket);
