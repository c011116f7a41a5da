/* Which exit each person makes for: the nearest, until it closes or another is clearly quicker. */
#pragma once

#include "pedestrian/crowd.h"

void routing_begin(Crowd *crowd);

/* Sets the person's exit and way. `exit` may be ANY_EXIT. */
void routing_choose(const Crowd *crowd, Person *person, int exit);

/* After each tick: opens and closes exits, and once a second reviews the routes. */
void routing_update(Crowd *crowd);
