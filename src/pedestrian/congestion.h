/* Routes that mind congestion (after Kretz et al. 2011). Every second or so, the distance fields
 * are made again, with a metre counting for more where people are in the way. People then spread
 * round a bend, walk round a jam, and take the door with the shorter queue. */
#pragma once

#include "pedestrian/crowd.h"

/* After each tick. */
void congestion_update(Crowd *crowd);
