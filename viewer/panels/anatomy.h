/* The side panel with a creature's genome graph, and its brain lit by its activity. */
#pragma once

#include "experiment/subject.h"
#include "viewer/model/actor.h"
#include "viewer/panels/canvas.h"

/* What is kept from frame to frame. Zeroed, it is empty. */
typedef struct {
    int unused;
} Anatomy;

double anatomy_width(const Canvas *canvas); /* points */
void anatomy_draw(Anatomy *anatomy, Canvas *canvas, const Subject *subject, const Actor *actor,
                  Rectangle area);
void anatomy_free(Anatomy *anatomy);
