/* Strangers: people who know only some of the exits. They learn of others, and of closures, by
 * seeing them and by being told. Those who know of no open exit walk about until they do. */
#pragma once

#include "pedestrian/crowd.h"

/* After each tick. */
void knowledge_update(Crowd *crowd);

/* Sends a stranger to the nearest exit that they believe open, or else searching. */
void knowledge_find_exit(Crowd *crowd, Person *person);
