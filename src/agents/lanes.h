/* Vectors of floats, in which each float is a "lane". Code that is written with them goes in a
 * header, which two C files include. One defines WIDE_LANES first, and gets eight lanes and AVX2
 * instructions; the other gets four lanes, which every processor has. See vectors.h. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "agents/vectors.h"

#if defined(WIDE_LANES) && defined(__x86_64__)
#define LANES 8
#define KERNEL __attribute__((target("avx2")))
#else
#define LANES 4
#define KERNEL
#endif

/* A comparison of two Floats gives a Mask: all bits set in the lanes where it holds. */
typedef float Floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t Mask __attribute__((vector_size(LANES * sizeof(int32_t))));

#define INLINED KERNEL __attribute__((always_inline)) static inline

INLINED Floats load(const float *from) {
    Floats value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINED void store(float *to, Floats value) {
    memcpy(to, &value, sizeof value);
}

INLINED Floats splat(float value) {
    return value - (Floats){0};
}

INLINED Floats keep(Mask mask, Floats value) {
    return (Floats)(mask & (Mask)value);
}

INLINED Floats choose(Mask mask, Floats yes, Floats no) {
    return (Floats)((mask & (Mask)yes) | (~mask & (Mask)no));
}

INLINED Floats magnitude(Floats value) {
    return (Floats)((Mask)value & INT32_MAX);
}

INLINED Floats root(Floats value) {
    float lanes[LANES];
    store(lanes, value);
    for (int i = 0; i < LANES; i++) lanes[i] = sqrtf(lanes[i]);
    return load(lanes);
}

INLINED bool any_lane(Mask mask) {
#if defined(__x86_64__) && LANES == 8
    return _mm256_movemask_ps((__m256)mask) != 0;
#elif defined(__x86_64__)
    return _mm_movemask_ps((__m128)mask) != 0;
#else
    int32_t all = 0;
    for (int i = 0; i < LANES; i++) all |= mask[i];
    return all != 0;
#endif
}

INLINED Floats lesser(Floats a, Floats b) {
    return choose(a < b, a, b);
}

INLINED Floats gather(const float *column, const int32_t *at) {
#if LANES == 8
    return (Floats){column[at[0]], column[at[1]], column[at[2]], column[at[3]],
                    column[at[4]], column[at[5]], column[at[6]], column[at[7]]};
#else
    return (Floats){column[at[0]], column[at[1]], column[at[2]], column[at[3]]};
#endif
}

/* Bit i is lane i. */
INLINED unsigned lane_bits(Mask mask) {
#if defined(__x86_64__) && LANES == 8
    return (unsigned)_mm256_movemask_ps((__m256)mask);
#elif defined(__x86_64__)
    return (unsigned)_mm_movemask_ps((__m128)mask);
#else
    unsigned bits = 0;
    for (int i = 0; i < LANES; i++) bits |= (mask[i] ? 1U : 0U) << i;
    return bits;
#endif
}
