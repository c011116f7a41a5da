/* The automatic shot. It depends only on the time on show, so a still, a film and a window that
 * was dragged to that time all agree. */
#pragma once

#include "viewer/model/actor.h"

/* The actors share one scene. `close_up`, unless NULL, is the one to follow, whatever the other
 * actors and the scenery would ask for. */
Shot framing_shot(const Actor *actors, int count, const Actor *close_up, Viewfinder view);
