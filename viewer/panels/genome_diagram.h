/* A genome as a graph: its nodes in the colours of their parts, and arrows for its connections. */
#pragma once

#include "creature/body.h"
#include "viewer/panels/canvas.h"

void genome_diagram_draw(Canvas *canvas, const Graph *graph, const Body *body, PanelBox box);
