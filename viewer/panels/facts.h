/* The panel about the selected subject: id, generation, fitness, time and speed. */
#pragma once

#include "viewer/model/viewer.h"
#include "viewer/panels/canvas.h"

enum { FACTS_HEIGHT = 56 };

/* Draws it in the top left of `stage`, and gives its bottom edge. */
double facts_draw(Canvas *canvas, const Viewer *viewer, PanelBox stage);

/* What is wrong with the replay; "" if nothing is. */
ShortText facts_warning(const ViewedSubject *entry);
