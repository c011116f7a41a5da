/* The angle of one of a joint's degrees of freedom, in radians. */
#include "creature/sensor.h"

double sense_angle(const SensorInput *input, int part, int index) {
    return input->state->angles[input->body->parts[part].first_freedom + index];
}
