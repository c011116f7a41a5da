/* The kernels on vectors of four floats, which every 64-bit processor has. */
#define LANES 4
#define KERNEL
#include "flock/kernel_lanes.h"

const Kernels baseline_kernels = {"baseline", sum_neighbours, weigh_rules, move};
