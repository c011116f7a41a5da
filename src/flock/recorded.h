/* A recording as a flock: its measures, and a trial that plays it. */
#pragma once

#include "base/task.h"
#include "flock/measures.h"

/* An individual's heading is its displacement over the next `heading_frames` frames (0 means those
 * to its next sample). Measures that tracks cannot give are NaN. */
bool flock_recording_measures(const Recording *recording, int heading_frames,
                              double measures[FLOCK_MEASURE_COUNT], Error *error);

/* The same, as keys added to `out`. */
bool flock_measure_recording(const Recording *recording, int heading_frames, json_t *out,
                             Error *error);

/* Plays the tracks, moved so that their middle is the origin, with bodies of the given radius. The
 * recording outlives the trial. */
Trial *flock_play_recording(const Recording *recording, int heading_frames, double radius);

/* How an agent is drawn. */
Shape boid_shape(int id, int group, Vec3 position, Vec3 heading, Vec3 velocity, double radius);
