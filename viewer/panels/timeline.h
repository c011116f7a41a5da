/* The bar along the bottom of the window: play or pause, the timeline, and the playback speed. */
#pragma once

#include "viewer/model/viewer.h"
#include "viewer/panels/canvas.h"

enum { TIMELINE_HEIGHT = 36 };

typedef struct {
    PanelBox bar, button, rail, help;
} TimelineLayout;

TimelineLayout timeline_place(PanelBox stage);
void timeline_draw(Canvas *canvas, const Viewer *viewer, const TimelineLayout *timeline);
