/* The panel with a race's standings. */
#pragma once

#include "viewer/model/viewer.h"
#include "viewer/panels/canvas.h"

/* In the top right of `clear`, with as many racers as fit. Nothing if there is no race. */
void standings_draw(Canvas *canvas, const Viewer *viewer, PanelBox clear);
