/* Arithmetic on the engine's vectors. The including file defines KERNEL, the attributes that choose
 * an instruction set, and WIDE as 1 for AVX2 or 0 for any processor.
 *
 * Only the functions under `#if WIDE` differ between the two, and none of them rounds differently.
 * Every sum is taken in one fixed order. So both give the same bits. */
#pragma once

#include <math.h>
#include <stdbool.h>

#include "physics/joint_space/vectors.h"

#define INLINED KERNEL __attribute__((always_inline)) static inline
/* For what is long, and the same for bodies of every size. */
#define OUT_OF_LINE KERNEL __attribute__((noinline)) static

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (QuadMask){__VA_ARGS__})
#endif

INLINED void transpose(Quad q[4]) {
    Quad a = SHUFFLE(q[0], q[1], 0, 4, 1, 5), b = SHUFFLE(q[0], q[1], 2, 6, 3, 7);
    Quad c = SHUFFLE(q[2], q[3], 0, 4, 1, 5), d = SHUFFLE(q[2], q[3], 2, 6, 3, 7);
    q[0] = SHUFFLE(a, c, 0, 1, 4, 5);
    q[1] = SHUFFLE(a, c, 2, 3, 6, 7);
    q[2] = SHUFFLE(b, d, 0, 1, 4, 5);
    q[3] = SHUFFLE(b, d, 2, 3, 6, 7);
}

#if WIDE
#include <immintrin.h>

INLINED Quad low_half(Lanes v) {
    return _mm256_castps256_ps128(v);
}

INLINED Quad high_half(Lanes v) {
    return _mm256_extractf128_ps(v, 1);
}

INLINED Lanes join_halves(Quad low, Quad high) {
    return _mm256_set_m128(high, low);
}

INLINED LaneMask is_less(Lanes a, Lanes b) {
    return a < b;
}

INLINED LaneMask is_equal(LaneMask a, int32_t b) {
    return a == b;
}

INLINED Lanes select_lanes(LaneMask mask, Lanes yes, Lanes no) {
    return _mm256_blendv_ps(no, yes, (Lanes)mask);
}

/* Written with &, GCC makes a blend of it, which takes twice as long. */
INLINED Lanes masked(LaneMask mask, Lanes value) {
    return _mm256_and_ps((Lanes)mask, value);
}

INLINED Lanes lesser(Lanes a, Lanes b) {
    return _mm256_min_ps(a, b);
}

INLINED Lanes greater(Lanes a, Lanes b) {
    return _mm256_max_ps(a, b);
}

INLINED Lanes square_root(Lanes v) {
    return _mm256_sqrt_ps(v);
}

INLINED unsigned mask_bits(LaneMask mask) {
    return (unsigned)_mm256_movemask_ps((Lanes)mask);
}

INLINED void transpose_halves(Lanes v[4]) {
    Lanes a = _mm256_unpacklo_ps(v[0], v[1]), b = _mm256_unpackhi_ps(v[0], v[1]);
    Lanes c = _mm256_unpacklo_ps(v[2], v[3]), d = _mm256_unpackhi_ps(v[2], v[3]);
    v[0] = _mm256_shuffle_ps(a, c, _MM_SHUFFLE(1, 0, 1, 0));
    v[1] = _mm256_shuffle_ps(a, c, _MM_SHUFFLE(3, 2, 3, 2));
    v[2] = _mm256_shuffle_ps(b, d, _MM_SHUFFLE(1, 0, 1, 0));
    v[3] = _mm256_shuffle_ps(b, d, _MM_SHUFFLE(3, 2, 3, 2));
}
#else
typedef union {
    Lanes whole;
    Quad halves[2];
} Halves;

INLINED Quad low_half(Lanes v) {
    return (Halves){v}.halves[0];
}

INLINED Quad high_half(Lanes v) {
    return (Halves){v}.halves[1];
}

INLINED Lanes join_halves(Quad low, Quad high) {
    return (Halves){.halves = {low, high}}.whole;
}

INLINED LaneMask is_less(Lanes a, Lanes b) {
    return (LaneMask)join_halves((Quad)(low_half(a) < low_half(b)),
                                 (Quad)(high_half(a) < high_half(b)));
}

INLINED LaneMask is_equal(LaneMask a, int32_t b) {
    return (LaneMask)join_halves((Quad)((QuadMask)low_half((Lanes)a) == b),
                                 (Quad)((QuadMask)high_half((Lanes)a) == b));
}

INLINED Lanes select_lanes(LaneMask mask, Lanes yes, Lanes no) {
    return (Lanes)((mask & (LaneMask)yes) | (~mask & (LaneMask)no));
}

INLINED Lanes masked(LaneMask mask, Lanes value) {
    return (Lanes)(mask & (LaneMask)value);
}

INLINED Lanes lesser(Lanes a, Lanes b) {
    return select_lanes(is_less(a, b), a, b);
}

INLINED Lanes greater(Lanes a, Lanes b) {
    return select_lanes(is_less(b, a), a, b);
}

INLINED Lanes square_root(Lanes v) {
    for (int i = 0; i < LANE_COUNT; i++) v[i] = sqrtf(v[i]);
    return v;
}

INLINED unsigned mask_bits(LaneMask mask) {
    mask &= (LaneMask){1, 2, 4, 8, 16, 32, 64, 128};
    QuadMask both = (QuadMask)low_half((Lanes)mask) | (QuadMask)high_half((Lanes)mask);
    return (unsigned)(both[0] | both[1] | both[2] | both[3]);
}

INLINED void transpose_halves(Lanes v[4]) {
    Quad low[4], high[4];
    for (int i = 0; i < 4; i++) {
        low[i] = low_half(v[i]);
        high[i] = high_half(v[i]);
    }
    transpose(low);
    transpose(high);
    for (int i = 0; i < 4; i++) v[i] = join_halves(low[i], high[i]);
}
#endif

/* Runs over the set bits of `bits`, lowest first. */
#define EACH_BIT(bit, bits)                 \
    for (unsigned bit##_rest = (bits), bit; \
         bit##_rest && ((bit) = __builtin_ctz(bit##_rest), true); bit##_rest &= bit##_rest - 1)

INLINED Lanes all_lanes(float value) {
    return value - (Lanes){0};
}

INLINED Lanes absolute(Lanes value) {
    return (Lanes)((LaneMask)value & INT32_MAX);
}

/* Set in the lane that holds item `index`, if that lies in this block of eight. */
INLINED LaneMask lane_of(int index, int block) {
    return is_equal((LaneMask){0, 1, 2, 3, 4, 5, 6, 7} + block * LANE_COUNT, index);
}

/* The sums over the lanes of a, b, c and d. */
INLINED Quad sum_lanes(Lanes a, Lanes b, Lanes c, Lanes d) {
    Quad q[4] = {low_half(a) + high_half(a), low_half(b) + high_half(b), low_half(c) + high_half(c),
                 low_half(d) + high_half(d)};
    transpose(q);
    return (q[0] + q[1]) + (q[2] + q[3]);
}

INLINED float least_lane(Lanes v) {
    Quad low = low_half(lesser(v, join_halves(high_half(v), low_half(v))));
    float a = low[0] < low[1] ? low[0] : low[1], b = low[2] < low[3] ? low[2] : low[3];
    return a < b ? a : b;
}

/* Lane i of to[k] becomes number k of from[index[i]]. */
INLINED void gather_quads(const Quad *from, const uint8_t index[LANE_COUNT], Lanes to[4]) {
    for (int i = 0; i < 4; i++) to[i] = join_halves(from[index[i]], from[index[i + 4]]);
    transpose_halves(to);
}

/* to[i] becomes lane i of a, b, c and d. */
INLINED void scatter_quads(Lanes a, Lanes b, Lanes c, Lanes d, Quad to[LANE_COUNT]) {
    Lanes v[4] = {a, b, c, d};
    transpose_halves(v);
    for (int i = 0; i < 4; i++) {
        to[i] = low_half(v[i]);
        to[i + 4] = high_half(v[i]);
    }
}

/* Eight vectors at a time. */

INLINED Lanes3 add3(Lanes3 a, Lanes3 b) {
    return (Lanes3){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINED Lanes3 sub3(Lanes3 a, Lanes3 b) {
    return (Lanes3){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINED Lanes3 scale3(Lanes3 v, Lanes factor) {
    return (Lanes3){v.x * factor, v.y * factor, v.z * factor};
}

INLINED Lanes3 multiply3(Lanes3 a, Lanes3 b) {
    return (Lanes3){a.x * b.x, a.y * b.y, a.z * b.z};
}

INLINED Lanes3 masked3(LaneMask mask, Lanes3 v) {
    return (Lanes3){masked(mask, v.x), masked(mask, v.y), masked(mask, v.z)};
}

INLINED Lanes3 absolute3(Lanes3 v) {
    return (Lanes3){absolute(v.x), absolute(v.y), absolute(v.z)};
}

INLINED Lanes dot3(Lanes3 a, Lanes3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINED Lanes length3(Lanes3 v) {
    return square_root(dot3(v, v));
}

INLINED Lanes3 cross3(Lanes3 a, Lanes3 b) {
    return (Lanes3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* From coordinates along three axes to the world's, and back. */
INLINED Lanes3 from_axes(const Lanes3 *axes, Lanes3 v) {
    return add3(add3(scale3(axes[0], v.x), scale3(axes[1], v.y)), scale3(axes[2], v.z));
}

INLINED Lanes3 onto_axes(const Lanes3 *axes, Lanes3 v) {
    return (Lanes3){dot3(axes[0], v), dot3(axes[1], v), dot3(axes[2], v)};
}

INLINED Lanes3 all_lanes3(Quad v) {
    return (Lanes3){all_lanes(v[0]), all_lanes(v[1]), all_lanes(v[2])};
}

/* The vector of one lane, in every lane. */
INLINED Lanes3 spread3(const Lanes3 *v, int lane) {
    return (Lanes3){all_lanes(v->x[lane]), all_lanes(v->y[lane]), all_lanes(v->z[lane])};
}

INLINED Quad sum_lanes3(Lanes3 v) {
    return sum_lanes(v.x, v.y, v.z, (Lanes){0});
}

/* One vector at a time. */

INLINED float quad_dot(Quad a, Quad b) {
    Quad products = a * b;
    return products[0] + products[1] + products[2];
}

INLINED Quad quad_cross(Quad a, Quad b) {
    Quad shifted = a * SHUFFLE(b, b, 1, 2, 0, 3) - SHUFFLE(a, a, 1, 2, 0, 3) * b;
    return SHUFFLE(shifted, shifted, 1, 2, 0, 3);
}

/* The turn b, then the turn a. */
INLINED Quad quad_multiply(Quad a, Quad b) {
    Quad by_x = SHUFFLE(b, b, 3, 2, 1, 0) * (Quad){1, -1, 1, -1};
    Quad by_y = SHUFFLE(b, b, 2, 3, 0, 1) * (Quad){1, 1, -1, -1};
    Quad by_z = SHUFFLE(b, b, 1, 0, 3, 2) * (Quad){-1, 1, 1, -1};
    return (by_x * a[0] + by_y * a[1]) + (by_z * a[2] + b * a[3]);
}

INLINED Quad quad_rotate(Quad turn, Quad v) {
    Quad twice = quad_cross(turn, v + v);
    return v + twice * turn[3] + quad_cross(turn, twice);
}
