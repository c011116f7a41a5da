/* The vector types of the joint-space engine. */
#pragma once

#include <stdint.h>

enum { LANE_COUNT = 8 };

/* One number for each of eight parts, coordinates or corners. */
typedef float Lanes __attribute__((vector_size(32), aligned(32)));
typedef int32_t LaneMask __attribute__((vector_size(32), aligned(32))); /* all bits set, or none */

/* One vector in space for each lane. */
typedef struct {
    Lanes x, y, z;
} Lanes3;

/* One vector (x, y, z, 0), or one quaternion (x, y, z, w). */
typedef float Quad __attribute__((vector_size(16)));
typedef int32_t QuadMask __attribute__((vector_size(16)));
