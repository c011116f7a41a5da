/* Getting a new body ready for its trial. */
#pragma once

#include "creature/world.h"

/* Pushes overlapping parts apart. On land, then lays the body down until it is at rest. Either way
 * it ends still, with its centre of mass over the origin. */
Status settle(World *world, const Body *body, const WorldSettings *settings, BestiaryMedium medium);
