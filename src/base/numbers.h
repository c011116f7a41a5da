/* Summary statistics, and the clocks that timings are read from. */
#pragma once

double numbers_mean(const double *values, int count);      /* 0 for no values */
double numbers_deviation(const double *values, int count); /* of a sample; 0 below two values */

/* Interpolated; `share` 0.5 gives the median. Sorts the values. 0 for no values. */
double numbers_quantile(double *values, int count, double share);

double clock_cpu_seconds(void); /* of this process */
double clock_wall_seconds(void);
