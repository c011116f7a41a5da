/* Orderly queues. People join at the tail, stand along a line, and are served in turn. */
#pragma once

#include "pedestrian/crowd.h"

/* After each tick: lets people join queues, move up, and begin their service. */
void queues_update(Crowd *crowd);
