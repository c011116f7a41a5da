/* Steering behaviours (Reynolds 1999), beside the three flocking rules of the kernels. */
#pragma once

#include "flock/flock.h"

/* The force that a behaviour asks for: never more than its weight. */
Vec3 behaviour_force(Flock *flock, const Agent *agent, const Behaviour *behaviour);

/* Flight from the predator that the user moves; false if it is too far off to matter. */
bool startle_force(const Flock *flock, const Agent *agent, Vec3 *force);
