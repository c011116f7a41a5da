/* Films a simulated flock at a recording's frame rate, so that one piece of code measures both. */
#pragma once

#include "flock/flock.h"

typedef struct {
    Recording film; /* of the measured agents, after the warm-up */
    int frame_count, next_frame;
} FlockCamera;

/* How many samples a film of this scene may hold. */
double flock_camera_sample_count(const FlockScene *scene, double fps);

void flock_camera_start(FlockCamera *camera, const FlockScene *scene, double fps);

/* After each step: takes the frames that fell within it. */
void flock_camera_follow(FlockCamera *camera, const Flock *flock);
void flock_camera_free(FlockCamera *camera);
