/* The kernels on vectors of eight floats, for x86 processors that have AVX2. */
#include "flock/kernels.h"

#ifdef __x86_64__
#define LANES 8
#define KERNEL __attribute__((target("avx2")))
#include "flock/kernel_lanes.h"

const Kernels *avx2_kernels(void) {
    static const Kernels kernels = {"avx2", sum_neighbours, weigh_rules, move};
    return __builtin_cpu_supports("avx2") ? &kernels : NULL;
}
#else
const Kernels *avx2_kernels(void) {
    return NULL;
}
#endif
