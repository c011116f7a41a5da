/* A flock in motion. In each step every agent that is due thinks, from the same picture of the
 * others, and then all move. */
#pragma once

#include "flock/kernels.h"

typedef struct {
    const FlockScene *scene;
    const Kernels *kernels;
    FlockGroup *groups;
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
Flock *flock_create(const FlockScene *scene, uint64_t seed);
void flock_free(Flock *flock);
void flock_step(Flock *flock);

/* The parts of a step: decide the forces, and keep agents that have just moved out of obstacles and
 * inside the box. */
void flock_think(Flock *flock, FlockGroup *group);
void flock_confine(const FlockScene *scene, FlockGroup *group);
