/* Vectors of LANES floats. The file that includes this defines LANES, and KERNEL as the attributes
 * that choose an instruction set: 4 and nothing for any processor, or 8 and the target "avx2". */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#ifdef __x86_64__
#include <immintrin.h>
#endif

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
