#include "export/replay.h"

#include <stdlib.h>

/* In a looped corridor, whoever leaves at one end comes back at the other. Other programs would
 * read that as one very fast step, so each lap is exported as a new individual. */
typedef struct {
    Shape *walkers; /* as last seen, under their ids for this lap */
    Shape *sorted;
    int32_t next_id;
} LapCounter;

static int by_id(const void *a, const void *b) {
    return ((const Shape *)a)->id - ((const Shape *)b)->id;
}

/* Sees every frame. Nobody enters or leaves a loop, so the shapes keep their order. */
static void number_laps(LapCounter *laps, double loop_length, Frame *frame) {
    size_t count = (size_t)frame->shape_count;
    bool first = !laps->walkers;
    if (first) *laps = (LapCounter){NEW(Shape, count + 1), NEW(Shape, count + 1), 0};
    for (size_t i = 0; i < count; i++) {
        Shape now = frame->shapes[i];
        bool wrapped = fabs(now.position.x - laps->walkers[i].position.x) > loop_length / 2;
        now.id = first || wrapped ? laps->next_id++ : laps->walkers[i].id;
        laps->sorted[i] = laps->walkers[i] = now;
    }
    qsort(laps->sorted, count, sizeof(Shape), by_id);
    frame->shapes = laps->sorted;
}

bool export_replay(const ExportRequest *request, int trial_index, FrameVisitor *visit,
                   void *context, Error *error) {
    Trial *trial = NULL;
    TRY(subject_open_trial(request->subject, trial_index, &trial, error));
    bool ok = true;
    int64_t tick = 0;
    LapCounter laps = {0};
    double loop_length = trial->stage.loop_length;
    do {
        bool wanted = tick++ % request->stride == 0;
        if (!wanted && loop_length == 0) continue;
        Frame frame;
        trial->ops->observe(trial, &frame);
        if (loop_length > 0) number_laps(&laps, loop_length, &frame);
        if (wanted) ok = visit(context, &trial->stage, &frame, error);
    } while (ok && trial->ops->step(trial));
    free(laps.walkers);
    free(laps.sorted);
    trial->ops->close(trial, NULL);
    return ok;
}
