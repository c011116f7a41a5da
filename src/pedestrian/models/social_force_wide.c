/* The sums of the social force model on vectors of eight floats, for processors with AVX2. */
#define WIDE_LANES
#include "pedestrian/models/social_force_lanes.h"

KERNEL ForceSums social_force_sum_wide(const Person *person, float strength,
                                       const Surroundings *around) {
    return sum_forces(person, strength, around);
}
