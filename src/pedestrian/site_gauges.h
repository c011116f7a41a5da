/* Where a site measures, and the figures that it is to match. */
#pragma once

#include "pedestrian/site_builder.h"

bool site_build_gauges(SiteBuilder *builder);

/* From the recording, which has been read, and from `figures`. */
bool site_find_figures(SiteBuilder *builder);
