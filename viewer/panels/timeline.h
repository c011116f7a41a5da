/* The bar along the bottom of the window: play or pause, the timeline, and the playback speed. */
#pragma once

#include "viewer/model/show.h"
#include "viewer/panels/canvas.h"

enum { TIMELINE_HEIGHT = 36 };

typedef struct {
    Box bar, button, rail, help;
} Timeline;

Timeline timeline_place(Box stage);
void timeline_draw(Canvas *canvas, const Show *show, const Timeline *timeline);
