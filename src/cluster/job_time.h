/* How long jobs have been taking lately. */
#pragma once

#include <math.h>

typedef struct {
    double seconds; /* a running mean; 0 before the first job */
} JobTime;

static inline void job_time_note(JobTime *job_time, double seconds) {
    const double weight = job_time->seconds > 0 ? 0.1 : 1;
    job_time->seconds += weight * (seconds - job_time->seconds);
}

/* How many jobs fit into that time, up to `most`; none while the time is unknown. */
static inline int jobs_within(const JobTime *job_time, double seconds, int most) {
    return job_time->seconds > 0 ? (int)fmin(seconds / job_time->seconds, most) : 0;
}
