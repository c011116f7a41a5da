/* Places people in their start areas, at random and clear of the walls and of one another. */
#pragma once

#include "pedestrian/site.h"

/* Fills `arrivals`, which has room for all of the case's starts. If they do not fit, `*crowded`
 * is the start that found no room. */
bool placement_fill(const Site *site, const CrowdSettings *settings, Random *random,
                    Arrival *arrivals, int *crowded, Error *error);

/* Of a list of starts or sources. */
double party_total(SettingList parties);
