#include "export/replay.h"

bool export_replay(const ExportRequest *request, int trial_index, FrameVisitor *visit,
                   void *context, Error *error) {
    Trial *trial = NULL;
    TRY(subject_open_trial(request->subject, trial_index, &trial, error));
    bool ok = true;
    int64_t tick = 0;
    do {
        if (tick++ % request->stride) continue;
        Frame frame;
        trial->ops->observe(trial, &frame);
        ok = visit(context, &trial->stage, &frame, error);
    } while (ok && trial->ops->step(trial));
    trial->ops->close(trial, NULL);
    return ok;
}
