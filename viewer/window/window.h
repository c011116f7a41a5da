/* The window: plays the subjects until the user quits. */
#pragma once

#include "viewer/model/viewer.h"

typedef struct {
    int frames;         /* drawn */
    double first_frame; /* the wall-clock time at which it was on the screen */
    double seconds;     /* from then to the latest one */
} WindowRecord;

bool window_run(Viewer *viewer, int width, int height, WindowRecord *record, Error *error);
