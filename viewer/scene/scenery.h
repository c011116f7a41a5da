/* The things that stay put: obstacles, paths and floor plans. */
#pragma once

#include "viewer/scene/scene.h"

void scenery_add(RenderScene *scene, const Stage *stage);
