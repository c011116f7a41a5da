/* Scores a subject again, to see whether this machine repeats its stored fitness. A crowd can take
 * many seconds, and ODE is not safe in threads, so a child process does it. */
#pragma once

#include <sys/types.h>

#include "experiment/subject.h"

typedef enum {
    RESCORE_NONE, /* not asked for, or the child failed */
    RESCORE_PENDING,
    RESCORE_MATCHES,
    RESCORE_DIFFERS,
    RESCORE_FRESH /* there is no stored fitness for these settings to compare with */
} RescoreState;

/* Zeroed, it is VERDICT_NONE. */
typedef struct {
    RescoreState state;
    double fitness; /* of the replay */
    Status status;
    char cause[108]; /* of a void status */
    pid_t child;
    int pipe;
} Rescore;

void rescore_start(Rescore *rescore, const Subject *subject);

/* Waits at most this long. True if the result came in just now. */
bool rescore_poll(Rescore *rescore, const Subject *subject, int milliseconds);

void rescore_cancel(Rescore *rescore);
