/* The 23 neuron functions. Each is defined for all finite inputs, and bounded. */
#pragma once

#include "genome/graph.h"

#define SIGNAL_LIMIT 10.0

/* One step of `dt` seconds. `memory` is the neuron's own, and starts at 0. */
double neuron_fire(NeuronFunction function, const double inputs[MAX_INPUTS], double *memory,
                   double dt);
