/* Makes a site's building from its `walkable`, or its `floors` and `stairs`. */
#pragma once

#include "pedestrian/site_builder.h"

bool site_build_floors(SiteBuilder *builder);
