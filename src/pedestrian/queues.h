/* Orderly queues. People join at the tail, stand along a line, and are served in turn. */
#pragma once

#include "pedestrian/crowd.h"

#define QUEUE_SPACING 0.6 /* m between people who queue */

/* How far from a place people look at its queue, and settle on it. In m. */
static inline double queue_approach(const PlaceState *place) {
    const double before_the_tail = 12;
    return before_the_tail + QUEUE_SPACING * place->bound;
}

/* After each tick: lets people join queues, move up, and begin their service. */
void queues_update(Crowd *crowd);
