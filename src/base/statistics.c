#include "base/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"

enum { LARGEST_EXACT = 8, RESAMPLES = 10000 };

static int compare_numbers(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Both samples in one list, in order. The caller frees it. */
static double *sorted_together(NumberSample first, NumberSample second) {
    double *all = NEW(double, first.count + second.count);
    memcpy(all, first.values, (size_t)first.count * sizeof *all);
    if (second.count) memcpy(all + first.count, second.values, (size_t)second.count * sizeof *all);
    qsort(all, (size_t)first.count + (size_t)second.count, sizeof *all, compare_numbers);
    return all;
}

/* ---- The rank test (Mann and Whitney 1947) ---- */

/* The sum of t^3 - t over the sets of t equal values. */
static double tie_term(NumberSample first, NumberSample second) {
    double *all = sorted_together(first, second), sum = 0;
    const int count = first.count + second.count;
    for (int start = 0, end = 0; start < count; start = end) {
        while (end < count && all[end] == all[start]) end++;
        const double tied = end - start;
        sum += tied * tied * tied - tied;
    }
    free(all);
    return sum;
}

static double orderings(int m, int n) {
    double ways = 1;
    for (int i = 1; i <= m; i++) ways = ways * (n + i) / i;
    return ways;
}

/* P(U <= u) if all C(m + n, m) orderings of the two samples are equally likely. The number of
 * orderings with U = k is the coefficient of q^k in the Gaussian binomial coefficient
 *
 *     product over i = 1..m of (1 - q^(n + i)) / (1 - q^i) */
static double exact_tail(int m, int n, int u) {
    double *ways = NEW(double, u + 1), sum = 0;
    ways[0] = 1;
    for (int i = 1; i <= m; i++) {
        for (int k = u; k >= n + i; k--) ways[k] -= ways[k - n - i];
        for (int k = i; k <= u; k++) ways[k] += ways[k - i];
    }
    for (int k = 0; k <= u; k++) sum += ways[k];
    free(ways);
    return sum / orderings(m, n);
}

/* U is nearly normal, with the mean m n / 2 and, for N = m + n and the tie term T, the variance
 * m n / 12 * (N + 1 - T / (N (N - 1))). The half corrects for its being whole. */
static double normal_tail(double m, double n, double u, double ties) {
    const double total = m + n, variance = m * n / 12 * (total + 1 - ties / (total * (total - 1)));
    return variance > 0 ? erfc((m * n / 2 - u - 0.5) / sqrt(2 * variance)) / 2 : 1;
}

RankTest statistics_rank_test(NumberSample first, NumberSample second) {
    double u = 0;
    for (int i = 0; i < first.count; i++)
        for (int j = 0; j < second.count; j++)
            u += (1 + compare_numbers(&first.values[i], &second.values[j])) / 2.0;
    const int m = first.count < second.count ? first.count : second.count;
    const int n = first.count + second.count - m;
    const double pairs = (double)m * n, lesser = fmin(u, pairs - u), ties = tie_term(first, second);
    const double tail = m <= LARGEST_EXACT && ties == 0 ? exact_tail(m, n, (int)lesser)
                                                        : normal_tail(m, n, lesser, ties);
    return (RankTest){u, u / pairs, fmin(2 * tail, 1)};
}

double statistics_least_p(int first_count, int second_count) {
    return fmin(2 / orderings(first_count, second_count), 1);
}

/* With the p in rising order, number i from 0 is multiplied by count - i, and then none may be less
 * than one before it (Holm 1979). */
void statistics_holm(double *p, int count) {
    if (!count) return;
    double *sorted = sorted_together((NumberSample){p, count}, (NumberSample){0});
    for (int k = 0; k < count; k++) {
        double corrected = 0;
        for (int i = 0; i < count && sorted[i] <= p[k]; i++)
            corrected = fmax(corrected, sorted[i] * (count - i));
        p[k] = fmin(corrected, 1);
    }
    free(sorted);
}

/* ---- The bootstrap (Efron 1979) ---- */

double statistics_median(NumberSample sample) {
    double *sorted = sorted_together(sample, (NumberSample){0});
    const double median = (sorted[(sample.count - 1) / 2] + sorted[sample.count / 2]) / 2;
    free(sorted);
    return median;
}

/* The median of `count` draws, with replacement, from a sorted list. Counting how often each value
 * is drawn saves sorting the draws. */
static double resampled_median(const double *sorted, int count, int *times_drawn, Random *random) {
    memset(times_drawn, 0, (size_t)count * sizeof *times_drawn);
    for (int i = 0; i < count; i++) times_drawn[random_below(random, count)]++;
    int at = 0, passed = times_drawn[0];
    while (passed <= (count - 1) / 2) passed += times_drawn[++at];
    const double lower = sorted[at];
    while (passed <= count / 2) passed += times_drawn[++at];
    return (lower + sorted[at]) / 2;
}

ConfidenceInterval statistics_bootstrap_difference(NumberSample first, NumberSample second,
                                                   double confidence) {
    double *a = sorted_together(first, (NumberSample){0});
    double *b = sorted_together(second, (NumberSample){0});
    double *differences = NEW(double, RESAMPLES);
    int *scratch = NEW(int, first.count + second.count);
    Random random = random_stream(0, "bootstrap", 0, 0);
    for (int i = 0; i < RESAMPLES; i++) {
        differences[i] = resampled_median(a, first.count, scratch, &random);
        differences[i] -= resampled_median(b, second.count, scratch, &random);
    }
    const double tail = (1 - confidence) / 2;
    ConfidenceInterval interval = {.low = numbers_quantile(differences, RESAMPLES, tail)};
    interval.high = numbers_quantile(differences, RESAMPLES, 1 - tail);
    free(a);
    free(b);
    free(differences);
    free(scratch);
    return interval;
}
