/* Films a simulated flock at a recording's frame rate, so that one piece of code measures both. */
#pragma once

#include "crowd/flock/flock.h"

typedef struct {
    Recording film; /* of the measured agents, after the warm-up */
    int frame_count, next_frame;
} Camera;

/* How many samples a film of this scene may hold. */
double camera_sample_count(const Scene *scene, double fps);

void camera_start(Camera *camera, const Scene *scene, double fps);

/* After each step: takes the frames that fell within it. */
void camera_follow(Camera *camera, const Flock *flock);
void camera_free(Camera *camera);
