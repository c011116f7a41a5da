/* The 23 neuron functions. Each is defined for all finite inputs, and bounded. */
#pragma once

#include "genome/graph.h"

#define SIGNAL_LIMIT 10.0

/* A neuron, packed for running. */
typedef struct {
    NeuronFunction function;
    uint16_t output, inputs[MAX_INPUTS]; /* places among the brain's values */
    double weights[MAX_INPUTS];
    double memory; /* its own; starts at 0 */
    double next;   /* its output, until all have fired */
} RunningNeuron;

/* One step of `dt` seconds, for all neurons at once: each reads the values as they were before.
 * With `library_waves`, oscillators use the C library's sine, as runs under world.engine: ode
 * always have. Otherwise they use a polynomial that is quicker, and the same to 1e-11. */
void neurons_fire(RunningNeuron *neurons, int count, double *values, double dt, bool library_waves);
