/* How long jobs have been taking lately. */
#pragma once

#include <math.h>

typedef struct {
    double seconds; /* a running mean; 0 before the first job */
} Pace;

static inline void pace_note(Pace *pace, double seconds) {
    const double weight = pace->seconds > 0 ? 0.1 : 1;
    pace->seconds += weight * (seconds - pace->seconds);
}

/* How many jobs fit into that time, up to `most`; none while the pace is unknown. */
static inline int pace_jobs_within(const Pace *pace, double seconds, int most) {
    return pace->seconds > 0 ? (int)fmin(seconds / pace->seconds, most) : 0;
}
