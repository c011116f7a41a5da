/* The clock of what is shown: pause, speed, single steps, seeking and looping. */
#pragma once

#include <stdbool.h>

typedef struct {
    double time;  /* s into the trial */
    double speed; /* trial seconds for each real second */
    double rest;  /* real seconds spent on the last frame */
    bool paused;
} PlaybackClock;

#define PLAYBACK_SLOWEST 0.0625
#define PLAYBACK_FASTEST 16.0

/* Lets `elapsed` real seconds pass. It rests for a moment at `duration`, then starts again. */
void playback_advance(PlaybackClock *playback, double elapsed, double duration);

/* Pauses, and moves by whole ticks. */
void playback_step(PlaybackClock *playback, int ticks, double tick, double duration);

void playback_seek(PlaybackClock *playback, double time, double duration);
void playback_scale_speed(PlaybackClock *playback, double factor);
