/* One simulated pedestrian. */
#pragma once

#include "base/track.h"
#include "pedestrian/navigation.h"
#include "pedestrian/settings.h"

typedef struct {
    Vec2 position, velocity;
    Way way;
    float radius, desired_speed;
    float values[MAX_MODEL_VALUES]; /* drawn from its group's, in the order of the model's rows */
    int id;
    uint8_t group, model, exit, state; /* the state is a ShapeState */
    bool touching, panicking;
    bool keeps_exit, has_left, has_rerouted, has_fallen;

    /* The model's own. */
    Vec2 heading;
    float speed;
    float timer, down_for; /* s left of a stop, and of lying on the floor */

    float patience, held_up; /* s */
    float reviewed_distance; /* of its way, when routes were last reviewed */
    float entered;           /* s */
    int laps;                /* round a loop, since the last frame */
} Person;
