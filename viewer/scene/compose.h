/* Turns one pane into a scene. */
#pragma once

#include "viewer/model/viewer.h"
#include "viewer/scene/scene.h"

/* Replaces what the scene held. The viewer has been laid out. */
void compose_scene(RenderScene *scene, const Viewer *viewer, const Pane *pane);
