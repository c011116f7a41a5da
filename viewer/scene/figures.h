/* The things that move: parts, boids and people, their trails, and the light or the predator. */
#pragma once

#include "viewer/model/actor.h"
#include "viewer/model/colouring.h"
#include "viewer/scene/scene.h"

typedef struct {
    Colouring colouring;
    double top; /* the speed or the density at the end of the colour ramp */
    bool trails;
    int lane; /* in a race; -1 otherwise */
} FigureStyle;

/* A `top` that suits the actor. It stays the same while the trial plays. */
double figures_ramp_top(const Actor *actor, Colouring colouring);

void figures_add(Scene *scene, const Actor *actor, const FigureStyle *style);
