/* The sums of the social force model on vectors of eight floats, for processors with AVX2. */
#include "pedestrian/social_force.h"

#ifdef __x86_64__
#define LANES 8
#define KERNEL __attribute__((target("avx2")))
#include "pedestrian/social_force_lanes.h"

KERNEL ForceSums social_force_sum_wide(const Person *person, float strength,
                                       const Surroundings *around) {
    return sum_forces(person, strength, around);
}
#else
ForceSums social_force_sum_wide(const Person *person, float strength, const Surroundings *around) {
    return social_force_sum_narrow(person, strength, around);
}
#endif
