#include "creature/neuron.h"

#include "base/vector.h"

#define FASTEST_OSCILLATION 10.0 /* Hz */
#define SLOPE_TIME 0.1           /* s: differentiate gives the change over this long */
#define SMOOTHING_RATE 10.0      /* 1/s, for each unit of smooth's second input */

static double bounded(double value) {
    return clamp(value, -SIGNAL_LIMIT, SIGNAL_LIMIT);
}

static double sign_of(double value) {
    return (value > 0) - (value < 0);
}

/* Advances `cycles` at the frequency a, and gives the place in the cycle after a shift of b. */
static double advance_cycle(double *cycles, double a, double b, double dt) {
    *cycles += fmin(fabs(a), FASTEST_OSCILLATION) * dt;
    if (*cycles >= 1) *cycles -= 1;
    double place = *cycles + b / (2 * M_PI);
    return place - floor(place);
}

static double compute(NeuronFunction function, double a, double b, double c, double *memory,
                      double dt) {
    switch (function) {
    case NEURON_SUM: return a + b;
    case NEURON_PRODUCT: return a * b;
    case NEURON_DIVIDE: return b == 0 ? sign_of(a) * SIGNAL_LIMIT : a / b;
    case NEURON_SUM_THRESHOLD: return a + b > c ? 1 : -1;
    case NEURON_GREATER_THAN: return a > b ? 1 : -1;
    case NEURON_SIGN_OF: return sign_of(a);
    case NEURON_MIN: return a < b ? a : b;
    case NEURON_MAX: return a > b ? a : b;
    case NEURON_ABS: return fabs(a);
    case NEURON_IF: return a > 0 ? b : c;
    case NEURON_INTERPOLATE: return a + (b - a) * clamp(c, 0, 1);
    case NEURON_SIN: return sin(a);
    case NEURON_COS: return cos(a);
    case NEURON_ATAN: return atan(a);
    case NEURON_LOG: return a == 0 ? -SIGNAL_LIMIT : log(fabs(a));
    case NEURON_EXPT: return exp(bounded(a));
    case NEURON_SIGMOID: return 1 / (1 + exp(-bounded(a)));
    case NEURON_INTEGRATE: return *memory = bounded(*memory + a * dt);
    case NEURON_DIFFERENTIATE: {
        double slope = (a - *memory) / dt;
        *memory = a;
        return slope * SLOPE_TIME;
    }
    case NEURON_SMOOTH: return *memory += (a - *memory) * fmin(1, fabs(b) * SMOOTHING_RATE * dt);
    case NEURON_MEMORY: return *memory = b > 0 ? a : *memory;
    case NEURON_OSCILLATE_WAVE: return c * sin(2 * M_PI * advance_cycle(memory, a, b, dt));
    case NEURON_OSCILLATE_SAW: return c * (2 * advance_cycle(memory, a, b, dt) - 1);
    case NEURON_FUNCTION_COUNT: break;
    }
    return 0;
}

double neuron_fire(NeuronFunction function, const double inputs[MAX_INPUTS], double *memory,
                   double dt) {
    return bounded(compute(function, inputs[0], inputs[1], inputs[2], memory, dt));
}
