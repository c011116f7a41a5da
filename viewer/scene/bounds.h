/* The parts of a picture that a scene's solids and shadows can touch. */
#pragma once

#include "viewer/scene/scene.h"

Rectangle bounds_of_solids(const Scene *scene);
Rectangle bounds_of_shadows(const Scene *scene);
