/* One body in its own ODE world, on land or in water. */
#pragma once

#include "base/score.h"
#include "creature/body.h"
#include "creature/settings.h"

typedef struct {
    Vec3 position, axes[3]; /* its own x, y and z in the world */
    Vec3 velocity, spin;
    unsigned contacts; /* a bit for each of its own faces that touches anything */
    bool on_ground;
} PartState;

typedef struct {
    PartState parts[MAX_PARTS];
    double angles[MAX_BODY_FREEDOMS];
    Vec3 centre;   /* of mass */
    double effort; /* J */
    int64_t steps;
} WorldState;

typedef enum {
    PHASE_UNTANGLE, /* nothing acts but the contacts between parts, and no speed builds up */
    PHASE_SETTLE,   /* gravity acts on a limp, damped body, with no friction */
    PHASE_LIVE
} Phase;

typedef struct World World;

/* The body outlives the world. It starts in its rest pose, turned by the settings' heading. */
World *world_create(const Body *body, const WorldSettings *settings, EffectorKind effector,
                    BestiaryMedium medium);
void world_free(World *world);

const WorldState *world_state(const World *world);
Quat world_part_rotation(const World *world, int part);
double world_lowest_point(const World *world);

/* The depth of the deepest overlap that counts: joined parts may overlap near their joint. */
double world_deepest_overlap(const World *world);

/* Turns the whole body about the origin, then shifts it. */
void world_move(World *world, Quat turn, Vec3 shift);

/* Gives every part this velocity, and no spin. */
void world_set_velocity(World *world, Vec3 velocity);

/* Advances one control tick. In PHASE_LIVE `commands` has a value from -1 to 1 for each degree of
 * freedom. Anything but STATUS_OK voids the trial, and the world must not be stepped again. */
Status world_tick(World *world, Phase phase, const double *commands);
