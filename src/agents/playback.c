#include "agents/playback.h"

#include <stdlib.h>

typedef struct {
    Trial trial;
    const Recording *recording;
    const PlaybackStyle *style;
    void *context;
    int frame;
    Shape *shapes;
    Arena arena;
} RecordedTrial;

static bool step(Trial *trial) {
    RecordedTrial *played = (RecordedTrial *)trial;
    if (played->frame >= played->recording->last_frame) return false;
    played->frame++;
    return true;
}

static void observe(Trial *trial, Frame *frame) {
    RecordedTrial *played = (RecordedTrial *)trial;
    const Recording *recording = played->recording;
    int count = 0;
    for (int id = 0; id < recording->count; id++)
        count += played->style->shape(played->context, id, played->frame, &played->shapes[count]);
    *frame = (Frame){.time = (played->frame - recording->first_frame) / recording->fps,
                     .shapes = played->shapes,
                     .shape_count = count};
}

static void close_trial(Trial *trial, Score *outcome) {
    RecordedTrial *played = (RecordedTrial *)trial;
    if (outcome) played->style->measure(played->context, outcome);
    arena_free(&played->arena);
    free(played);
}

Trial *recording_play(const Recording *recording, Stage stage, const PlaybackStyle *style,
                      const void *context, size_t context_size) {
    static const TrialOps ops = {.step = step, .observe = observe, .close = close_trial};
    stage.tick = 1 / recording->fps;
    stage.duration = (recording->last_frame - recording->first_frame) / recording->fps;
    RecordedTrial *played = NEW(RecordedTrial, 1);
    *played = (RecordedTrial){{&ops, stage}, recording, style, .frame = recording->first_frame};
    played->context = arena_copy(&played->arena, context, context_size);
    played->shapes = ARENA_NEW(&played->arena, Shape, recording->count);
    return &played->trial;
}
