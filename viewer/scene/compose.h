/* Turns one pane of a show into a scene. */
#pragma once

#include "viewer/model/show.h"
#include "viewer/scene/scene.h"

/* Replaces what the scene held. The show has been laid out. */
void compose_scene(Scene *scene, const Show *show, const Pane *pane);
