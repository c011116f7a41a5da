/* The sums of the social force model on vectors of four floats, which every processor has. */
#include "pedestrian/models/social_force_lanes.h"

ForceSums social_force_sum_narrow(const Person *person, float strength,
                                  const Surroundings *around) {
    return sum_forces(person, strength, around);
}
