/* The choice between the two builds of vector code. Flocks and pedestrians compile their inner
 * loops twice (see lanes.h) and pick one when a trial opens. Both give the same bits. */
#pragma once

#include <stdbool.h>

/* Columns of floats are padded, so that a whole vector can be read or written past their end. */
enum { BLOCK_SIZE = 8 };

/* Whether this processor can run the wide build: eight floats at a time, with AVX2. */
static inline bool vectors_are_wide(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}
