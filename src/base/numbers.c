#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

double numbers_mean(const double *values, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += values[i];
    return count ? sum / count : 0;
}

double numbers_deviation(const double *values, int count) {
    double mean = numbers_mean(values, count), sum = 0;
    for (int i = 0; i < count; i++) sum += (values[i] - mean) * (values[i] - mean);
    return count > 1 ? sqrt(sum / (count - 1)) : 0;
}

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double numbers_quantile(double *values, int count, double share) {
    if (count == 0) return 0;
    qsort(values, (size_t)count, sizeof *values, ascending);
    double position = share * (count - 1);
    int below = (int)position;
    if (below >= count - 1) return values[count - 1];
    return values[below] + (position - below) * (values[below + 1] - values[below]);
}

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double clock_cpu_seconds(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

double clock_wall_seconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}
