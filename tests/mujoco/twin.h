/* A creature beside its exported model in MuJoCo. */
#pragma once

#include <mujoco/mujoco.h>

#include "experiment/subject.h"

typedef struct {
    Subject subject;
    Trial *trial;
    mjModel *model;
    mjData *data; /* at the keyframe `start` */
} Twin;

/* Close it also after a failure. */
bool twin_open(const char *subject, const Overrides *overrides, Twin *twin, Error *error);
void twin_close(Twin *twin);

/* The value of the channel with that name; NaN if there is none. */
double twin_channel(const Twin *twin, const Frame *frame, const char *name);

/* MuJoCo's body for a part. */
int twin_body(const Twin *twin, int part);

/* How far each one's centre of mass got from its start: along the ground, if there is one. */
typedef struct {
    double seconds, ours, theirs;
    bool stable; /* MuJoCo gave no warning */
} Race;

/* Plays the trial to its end, and gives MuJoCo's actuators the same targets at each tick. `capped`
 * keeps each target near enough to its angle for our servos' top speed. */
Race twin_race(Twin *twin, bool capped);
