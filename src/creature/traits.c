#include "creature/traits.h"

static const char *const part_labels[] = {"1-2", "3", "4", "5", "6", "7-8", "9-11", "12+"};
static const double part_bounds[] = {2, 3, 4, 5, 6, 8, 11};
static const char *const mass_labels[] = {"to 20 kg", "20-60 kg", "60-180 kg", "180+ kg"};
static const double mass_bounds[] = {20, 60, 180};

const Trait creature_traits[CREATURE_TRAIT_COUNT] = {{"parts", COUNT_OF(part_labels), part_labels},
                                                     {"mass", COUNT_OF(mass_labels), mass_labels}};

static double trait_of(double value, const double *bounds, int bins) {
    int bin = 0;
    while (bin < bins - 1 && value > bounds[bin]) bin++;
    return (bin + 0.5) / bins;
}

void creature_traits_of(const Body *body, double traits[CREATURE_TRAIT_COUNT]) {
    traits[0] = trait_of(body->part_count, part_bounds, COUNT_OF(part_labels));
    traits[1] = trait_of(body->mass, mass_bounds, COUNT_OF(mass_labels));
}
