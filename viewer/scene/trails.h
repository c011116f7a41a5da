/* Trails, drawn from the frames that a player's cache still holds. */
#pragma once

#include "display/player.h"
#include "viewer/scene/scene.h"

/* The way of its centre of mass: on the ground, or through the water. `lane` may be -1. */
void trail_add_creature(RenderScene *scene, const TrialPlayer *player, int lane);

/* The more agents there are, the coarser their trails, and in the end only some have one. */
void trail_add_agent(RenderScene *scene, const TrialPlayer *player, const Shape *agent,
                     double diameter, Colour colour);
