/* An actor: one trial on show, and where it stands in its scene. */
#pragma once

#include "viewer/model/reel.h"

typedef struct {
    Reel *reel;
    int entry; /* which of the show's subjects it belongs to */
    Role role;
    bool live;
    Frame frame;  /* at the time on show */
    Vec3 start;   /* of its centre */
    Vec3 journey; /* a creature's, from its start to where it ends up */
    Extent sweep; /* the room that a creature's gait takes */
                  /* At the start: m/s, and the results of heading_of_frame and spin_of_frame. */
    double first_speed;
    Vec3 first_heading, first_spin;

    /* From the trial's coordinates to the scene's. They differ only in a race. */
    Quat turn;
    Vec3 shift;
} Actor;

bool actor_open(Actor *actor, const ReelSource *source, Error *error);
void actor_close(Actor *actor);

/* Brings `frame` to `time`, or as near as it gets by the wall-clock time `deadline`. */
bool actor_seek(Actor *actor, double time, double deadline, Error *error);

static inline Medium actor_medium(const Actor *actor) {
    return reel_stage(actor->reel)->medium;
}

static inline Vec3 actor_place(const Actor *actor, Vec3 point) {
    return vec3_add(quat_rotate(actor->turn, point), actor->shift);
}

/* The tick at or before the time on show. */
int actor_tick(const Actor *actor);

/* Where it is in the scene, with the sway of its gait smoothed away. */
Extent actor_extent(const Actor *actor);

/* A steady point just above it, in the scene. */
Vec3 actor_crown(const Actor *actor);

/* m/s, over the last half second. */
double actor_speed(const Actor *actor);

/* Puts creatures in lanes, each turned so that its journey leads along +x from the line x = 0. */
void actors_line_up(Actor *actors, int count);
