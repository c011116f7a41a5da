/* Trails, drawn from the frames that an actor's reel still holds. */
#pragma once

#include "viewer/model/actor.h"
#include "viewer/scene/scene.h"

/* The way of its centre of mass: on the ground, or through the water. `lane` may be -1. */
void trail_add_creature(Scene *scene, const Actor *actor, int lane);

/* The more agents there are, the coarser their trails, and in the end only some have one. */
void trail_add_agent(Scene *scene, const Actor *actor, const Shape *agent, double diameter,
                     Colour colour);
