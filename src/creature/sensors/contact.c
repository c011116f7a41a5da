/* 1 while a face touches the ground or another part, and -1 otherwise. */
#include "creature/sensor.h"

double sense_contact(const SensorInput *input, int part, int index) {
    bool swapped = input->body->parts[part].mirrored && index / 2 == 1; /* the faces +y and -y */
    return input->state->contacts[part] >> (index ^ swapped) & 1 ? 1 : -1;
}
