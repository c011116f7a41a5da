/* Draws what a Viewer holds: its scenes, and the panels over them. */
#pragma once

#include "viewer/model/viewer.h"
#include "viewer/panels/anatomy.h"
#include "viewer/panels/timeline.h"
#include "viewer/render/renderer.h"

enum { SMALLEST_PICTURE = 64, LARGEST_PICTURE = 4096 }; /* pixels along a side */

/* Zeroed, it is ready for use once an OpenGL context is current. */
typedef struct {
    Renderer *renderer;
    RenderScene scene;
    Canvas canvas;
    Anatomy anatomy;
    TimelineLayout timeline; /* where the latest picture had it; empty if it had none */
    PanelBox front_plot;     /* likewise */
} Painter;

typedef struct {
    int width, height;
    bool on_screen, with_timeline;
    bool time_stamp;    /* of a filmstrip's frame, which has no room for the facts */
    const char *notice; /* may be NULL */
} PictureRequest;

/* Leaves the picture in the window's back buffer, or in the renderer. */
bool picture_draw(Painter *painter, Viewer *viewer, const PictureRequest *request, Error *error);

void painter_free(Painter *painter);
