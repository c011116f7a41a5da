/* Plays a recording as a trial, so that it can be viewed and exported beside its simulation. */
#pragma once

#include "base/task.h"
#include "recording/recording.h"

/* What differs between recorded people and recorded animals. Both functions get the context. */
typedef struct {
    /* Draws individual number `id` in one frame; false if it is not to be seen then. */
    bool (*shape)(const void *context, int id, int frame, Shape *shape);
    /* Fills in the recording's measures. */
    void (*measure)(const void *context, Score *outcome);
} PlaybackStyle;

/* The stage gets its tick and duration here. The context is copied; the recording and the style
 * outlive the trial. */
Trial *recording_play(const Recording *recording, Stage stage, const PlaybackStyle *style,
                      const void *context, size_t context_size);
