/* A flock in motion. In each step every agent that is due thinks, from the same picture of the
 * others, and then all move. */
#pragma once

#include "flock/kernels.h"

typedef struct {
    const Scene *scene;
    const Kernels *kernels;
    Group *groups;
    int64_t step, agent_steps;
    Random random;
    bool endless; /* agents that would leave start again instead */
    bool has_predator;
    Vec3 predator; /* the user's */

    int catches;          /* since the warm-up */
    int arrivals;         /* of measured agents */
    double arrival_times; /* s, summed */
    Arena arena;
} Flock;

/* The scene outlives the flock. */
Flock *flock_create(const Scene *scene, uint64_t seed);
void flock_free(Flock *flock);
void flock_step(Flock *flock);

/* The parts of a step: decide the forces, and keep agents that have just moved out of obstacles and
 * inside the box. */
void flock_think(Flock *flock, Group *group);
void flock_confine(const Scene *scene, Group *group);

/* Walks through the agents of a group that another agent can see within a distance. */
typedef struct {
    const Agent *viewer;
    const Group *group;
    Obstacles hiding;
    float centre[3], square_reach;
    int span, span_count;
    Span spans[GRID_MAX_SPANS];
} Nearby;

void nearby_start(Nearby *nearby, const Flock *flock, const Agent *viewer, const Group *group,
                  double reach);
bool nearby_next(Nearby *nearby, Agent *other);

/* False if it sees none. */
bool flock_nearest(const Flock *flock, const Agent *viewer, const Group *group, double reach,
                   Agent *nearest);
