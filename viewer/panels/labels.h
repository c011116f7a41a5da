/* Small texts over the scenes: racers' names, panes' captions, the key to the colours, notices. */
#pragma once

#include "viewer/model/viewer.h"
#include "viewer/panels/canvas.h"

enum { TAG_HEIGHT = 24 };

/* They keep within `clear`, which the larger panels leave free. */
void labels_draw_names(Canvas *canvas, const Viewer *viewer, PanelBox clear);
bool labels_draw_legend(Canvas *canvas, const Viewer *viewer, PanelBox clear); /* false if none */

/* A rounded label about x, with its middle at y. `dot` may be NULL. */
void labels_draw_tag(Canvas *canvas, double x, double y, TextStyle type, const char *text,
                     const Colour *dot);
