/* What each person does, in order: stand out a delay, visit the places of the journey, and leave.
 */
#pragma once

#include "pedestrian/crowd.h"

/* For someone who has just entered. */
void journey_begin(Crowd *crowd, Person *person, double delay);

/* After each tick. */
void journeys_update(Crowd *crowd);
