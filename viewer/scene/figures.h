/* The things that move: parts, boids and people, their trails, and the light or the predator. */
#pragma once

#include "display/colouring.h"
#include "display/player.h"
#include "viewer/scene/scene.h"

typedef struct {
    Colouring colouring;
    bool trails, enlarged;
    int lane; /* in a race; -1 otherwise */
} FigureStyle;

void figures_add(RenderScene *scene, const TrialPlayer *player, const FigureStyle *style);
