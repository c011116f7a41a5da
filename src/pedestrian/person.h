/* One simulated pedestrian. */
#pragma once

#include "base/track.h"
#include "pedestrian/field.h"
#include "pedestrian/settings.h"

typedef struct {
    Vec2 position, velocity;
    Way way; /* to the target */
    float radius, desired_speed;
    const float *values; /* drawn from the group's, in the order of the model's rows */
    int id;
    uint16_t target; /* where the person walks now; models only compare it with other people's */
    uint8_t exit;    /* by which the person means to leave in the end */
    uint8_t group, model, state; /* the state is a ShapeState */
    bool touching, panicking;
    bool keeps_exit, has_left, has_rerouted, has_fallen;

    float patience, held_up; /* s */
    float reviewed_distance; /* of the way, when routes were last reviewed */
    float entered;           /* s */
    int laps;                /* round a loop, since the last frame */

    double memory[4]; /* the model's own; see PERSON_MEMORY */
} Person;

/* A model keeps what it remembers of each person in a struct of its own, which starts zeroed:
 *
 *     typedef struct { float timer; } PERSON_MEMORY MyMemory;
 *     MyMemory *memory = (MyMemory *)person->memory;
 */
#define PERSON_MEMORY __attribute__((may_alias))
