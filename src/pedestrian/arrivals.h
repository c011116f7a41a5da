/* Who enters a plan from a recording, and whether everyone has a way out. */
#pragma once

#include "pedestrian/site.h"

/* Each person comes where and when first seen, bound for the exit nearest to where they were last
 * seen. Nothing else of a track is used. `file` is for messages. */
bool arrivals_from_recording(Site *site, const char *file, Arena *arena, Error *error);

/* Everyone can reach an exit, and each exit can be reached by someone. */
bool arrivals_check_ways(const Site *site, const CaseSettings *written, const Document *document,
                         Error *error);
