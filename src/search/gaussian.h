/* The normal distribution that CMA-ES samples from, and how it learns from ranked samples. */
#pragma once

#include "base/buffer.h"
#include "base/random.h"

/* A point is mean + step * scale o y, where y ~ N(0, C) and "o" multiplies element by element. A
 * zeroed Gaussian is empty. */
typedef struct {
    int size;    /* n, the number of coordinates */
    int updates; /* since it began */
    double step; /* sigma */
    double *mean;
    double *scale;      /* 1, except where gaussian_limit_deviation has changed it */
    double *step_path;  /* p_sigma: recent moves of the mean, whitened */
    double *shape_path; /* p_c: the same, as they were */
    double *lengths;    /* D: the square roots of C's eigenvalues */
    double *covariance; /* C, n by n */
    double *axes;       /* B: row k is C's eigenvector k */
} Gaussian;

/* Round, about `mean`. Frees what it was before. */
void gaussian_begin(Gaussian *gaussian, int size, const double *mean, double step);
void gaussian_free(Gaussian *gaussian);

/* Draws a y, and gives the point that a y stands for. */
void gaussian_draw(const Gaussian *gaussian, Random *random, double *y);
void gaussian_point(const Gaussian *gaussian, const double *y, double *point);

/* Learns from `count` draws, at least two: the rows of `ranked`, best first. */
void gaussian_update(Gaussian *gaussian, const double *ranked, int count);

/* The standard deviation along one coordinate, and a way to keep it within limits. */
double gaussian_deviation(const Gaussian *gaussian, int coordinate);
void gaussian_limit_deviation(Gaussian *gaussian, int coordinate, double least, double most);

/* Whether it has become too small or too thin for doubles to tell its samples apart. */
bool gaussian_has_collapsed(const Gaussian *gaussian);

void gaussian_save(const Gaussian *gaussian, Buffer *out);
void gaussian_load(Gaussian *gaussian, Reader *reader, int most_size);
