/* Whether two samples differ, without assuming how they are distributed. */
#pragma once

#include <stdbool.h>

typedef struct {
    const double *values; /* no NaN; minus infinity ranks lowest */
    int count;            /* at least 1 */
} NumberSample;

typedef struct {
    double u;      /* the pairs in which the first sample's value is higher; a tie counts a half */
    double effect; /* u as a share of all pairs: Vargha and Delaney's A. 0.5 means no difference */
    double p;      /* two-sided */
} RankTest;

/* The Mann-Whitney U test. It is exact if there are no ties and either sample has at most eight
 * values, as in SciPy's mannwhitneyu. */
RankTest statistics_rank_test(NumberSample first, NumberSample second);

/* The smallest p that the exact test can give for samples of these sizes. */
double statistics_least_p(int first_count, int second_count);

/* Holm's correction for making `count` tests at once. It replaces each p. */
void statistics_holm(double *p, int count);

double statistics_median(NumberSample sample);

typedef struct {
    double low, high;
} ConfidenceInterval;

/* The percentile bootstrap interval of the first median minus the second. `confidence` is a share,
 * such as 0.95. The same samples always give the same interval. The values must be finite. */
ConfidenceInterval statistics_bootstrap_difference(NumberSample first, NumberSample second,
                                                   double confidence);
