/* Where a body belongs on a map of elites: by its number of parts, and by its mass. */
#pragma once

#include "base/task.h"
#include "physics/body.h"

enum { CREATURE_TRAIT_COUNT = 2 };
extern const Trait creature_traits[CREATURE_TRAIT_COUNT];

/* Each is the middle of the body's bin, on a scale from 0 to 1. */
void creature_traits_of(const Body *body, double traits[CREATURE_TRAIT_COUNT]);
