/* A reel makes a trial seekable in bounded memory. It keeps the latest frames that fit its budget,
 * and gets to an earlier one by running the trial again, which gives the same frames. */
#pragma once

#include "experiment/subject.h"
#include "viewer/model/camera.h"

/* One kept frame, and what the camera wants to know of it. */
typedef struct {
    Frame frame;
    Extent extent; /* about the centre of mass: all of a creature, or the bulk of a flock */
    double speed;  /* m/s: of a creature's centre of mass, or the agents' mean */
} Still;

typedef enum {
    ROLE_SUBJECT,
    ROLE_UNTUNED, /* the experiment's values as written */
    ROLE_RECORDED /* the recording that the subject is fitted to */
} Role;

typedef struct {
    const Subject *subject; /* outlives the reel */
    Role role;
    int trial;
    bool live;     /* endless, and steered by the user: what is no longer kept is lost */
    size_t budget; /* bytes */
} ReelSource;

typedef struct Reel Reel;

bool reel_open(const ReelSource *source, Reel **reel, Error *error);
void reel_free(Reel *reel);

/* Both last until the next reel_reach. */
const Stage *reel_stage(const Reel *reel);
const Still *reel_still(const Reel *reel, int tick); /* the nearest one that is kept */

/* The ticks that are kept. */
int reel_first(const Reel *reel);
int reel_last(const Reel *reel);

/* s: the stage's, until the trial is seen to end; infinite for an endless one. */
double reel_duration(const Reel *reel);

/* Runs the trial up to `time`, then up to `ahead` seconds further if that costs few of the kept
 * frames. Gives up at the wall-clock time `deadline`; another call carries on. */
bool reel_reach(Reel *reel, double time, double ahead, double deadline, Error *error);

/* Whether reel_reach can get no nearer: `time` is kept, beyond the trial's end, or lost. */
bool reel_holds(const Reel *reel, double time);

/* The frame at any time: exact at a tick, and blended between two. Lasts until the next call of
 * this or of reel_reach. */
Frame reel_sample(Reel *reel, double time);

/* The largest radius and half height so far; the centre's z is the highest point reached. */
Extent reel_largest(const Reel *reel);

void reel_place_marker(Reel *reel, const Vec3 *position);

/* The shape with this id, or NULL. */
const Shape *frame_find(const Frame *frame, int32_t id);
