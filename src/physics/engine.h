/* What an engine provides to world.c. Its own world and occupant types embed these two first. */
#pragma once

#include "physics/world.h"

struct World {
    const Engine *engine;
    WorldSettings settings;
    const Ground *ground; /* NULL in water */
    double gravity;       /* m/s^2, less what water bears */
    Occupant *occupants;  /* the first of a list, in the order of their arrival */
};

struct Occupant {
    World *world;
    Occupant *next;
    const Body *body;
    EffectorKind effector;
    Phase phase;
    const double *commands;
    OccupantState state;
};

/* The functions mean what their namesakes in world.h do. */
struct Engine {
    const char *name;

    /* Each allocates the engine's own type around a copy of `common`. An occupant is freed with
     * free(), after `release` has let go of whatever else its world holds. */
    World *(*create)(const World *common);
    Occupant *(*add)(const Occupant *common);
    void (*release)(World *world); /* optional */

    void (*step)(World *world);
    PartState (*part)(const Occupant *occupant, int part);
    Quat (*part_rotation)(const Occupant *occupant, int part);
    void (*move)(Occupant *occupant, Quat turn, Vec3 shift);
    void (*set_velocity)(Occupant *occupant, Vec3 velocity);
};

static inline bool occupant_is_moving(const Occupant *occupant) {
    return occupant->phase != PHASE_PAUSED && occupant->state.status == STATUS_OK;
}

/* Whether the ground acts on it now. */
static inline bool occupant_feels_ground(const Occupant *occupant) {
    return occupant->world->ground && occupant->phase != PHASE_UNTANGLE;
}
