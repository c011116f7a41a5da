/* The panel with the Pareto front of an nsga2 run, on which the user picks whom to watch. */
#pragma once

#include "viewer/model/viewer.h"
#include "viewer/panels/canvas.h"

/* Draws it in the bottom right of `clear`, and gives the box of the plot itself. That is empty if
 * the selected subject's run has no front, or if there is no room. */
PanelBox front_plot_draw(Canvas *canvas, const Viewer *viewer, PanelBox clear);

/* The id of the point that is nearest to a place in that box. */
int64_t front_plot_pick(const Viewer *viewer, PanelBox plot, double x, double y);
