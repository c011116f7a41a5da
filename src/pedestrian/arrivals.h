/* Who enters a plan from a recording, and whether everyone has a way out. */
#pragma once

#include "pedestrian/site_builder.h"

/* Each person comes where and when first seen, bound for the exit nearest to where they were last
 * seen. Nothing else of a track is used. `file` is for messages. */
bool arrivals_from_recording(SiteBuilder *builder, const char *file);

/* Everyone can make their journey and reach an exit, and each exit and place can be reached by
 * someone. The maps that this takes stay with the site. */
bool arrivals_check_ways(SiteBuilder *builder);
