/* Plays a subject's trial for an exporter, frame by frame, so that no track is held in memory. */
#pragma once

#include "export/exporter.h"

/* Called for the first frame and then for every `request->stride`-th. Returning false, with the
 * error set, ends the replay. */
typedef bool FrameVisitor(void *context, const Stage *stage, const Frame *frame, Error *error);

bool export_replay(const ExportRequest *request, int trial_index, FrameVisitor *visit,
                   void *context, Error *error);
