/* Scores a subject again, to see whether this machine repeats its stored fitness. A crowd can take
 * many seconds, and ODE is not safe in threads, so a child process does it. */
#pragma once

#include <sys/types.h>

#include "experiment/subject.h"

typedef enum {
    VERDICT_NONE, /* not asked for, or the child failed */
    VERDICT_PENDING,
    VERDICT_MATCHES,
    VERDICT_DIFFERS,
    VERDICT_FRESH /* there is no stored fitness for these settings to compare with */
} VerdictState;

/* Zeroed, it is VERDICT_NONE. */
typedef struct {
    VerdictState state;
    double fitness; /* of the replay */
    Status status;
    pid_t child;
    int pipe;
} Verdict;

void verdict_start(Verdict *verdict, const Subject *subject);

/* Waits at most this long. True if the verdict came in just now. */
bool verdict_poll(Verdict *verdict, const Subject *subject, int milliseconds);

void verdict_cancel(Verdict *verdict);
