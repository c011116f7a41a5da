/* Which exit each person makes for.
 *
 * Where routes mind congestion, everyone follows one field to all the exits that they may take, and
 * so changes exit as the queues do. Otherwise people take the nearest, until it closes, or they
 * have been held up and another is clearly quicker. */
#pragma once

#include "pedestrian/crowd.h"

void routing_begin(Crowd *crowd);

/* Sends the person to one of the exits that they want. False for a stranger who knows of none that
 * is open. */
bool routing_choose(Crowd *crowd, Person *person);

/* Sends the person to one exit, if there is a way to it. */
bool routing_send(Crowd *crowd, Person *person, int exit);

/* After each tick: opens and closes exits, and once a second reviews the routes. */
void routing_update(Crowd *crowd);
