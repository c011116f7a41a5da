/* What one agent sees of a group: those within a distance that no obstacle hides. */
#pragma once

#include "agents/nearby.h"
#include "flock/flock.h"

typedef struct {
    const Agent *viewer;
    const FlockGroup *group;
    Obstacles hiding;
    Nearby nearby;
} Sight;

void sight_start(Sight *sight, const Flock *flock, const Agent *viewer, const FlockGroup *group,
                 double reach);

/* False after the last. The viewer does not see itself. */
bool sight_next(Sight *sight, Agent *other);

/* False if it sees none. */
bool flock_nearest(const Flock *flock, const Agent *viewer, const FlockGroup *group, double reach,
                   Agent *nearest);
