/* The parts of a picture that a scene's solids and shadows can touch. */
#pragma once

#include <cairo.h>

#include "viewer/scene/scene.h"

/* The caller destroys the regions. The first includes the translucent shapes among the solids. */
cairo_region_t *bounds_of_solids(const RenderScene *scene);
cairo_region_t *bounds_of_shadows(const RenderScene *scene);
