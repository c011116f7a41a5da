/* The direction to the light, along one of the part's own axes; 0 in the dark. */
#include "creature/sensor.h"

double sense_light(const SensorInput *input, int part, int index) {
    if (!input->light) return 0;
    PartState state = occupant_part(input->occupant, part);
    double along = vec3_dot(vec3_unit(vec3_sub(*input->light, state.position)), state.axes[index]);
    return input->body->parts[part].mirrored && index == 1 ? -along : along;
}
