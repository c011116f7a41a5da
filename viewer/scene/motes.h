/* Motes hang still in the water or the air, so that motion shows although the camera follows it. */
#pragma once

#include "viewer/scene/scene.h"

void motes_add(RenderScene *scene);
