/* The side panel with a creature's genome graph, and its brain lit by its activity. */
#pragma once

#include "viewer/panels/brain_diagram.h"

/* What is kept while the creature and the panel's size stay the same. Zeroed, it is empty. */
typedef struct {
    const Experiment *experiment;
    Buffer genome;
    Creature creature;
    BrainDiagram brain;
    cairo_surface_t *backdrop; /* all that does not move */
    double scale;
} Anatomy;

double anatomy_width(const Canvas *canvas); /* points */
void anatomy_draw(Anatomy *anatomy, Canvas *canvas, const Subject *subject,
                  const TrialPlayer *player, Rectangle area);
void anatomy_free(Anatomy *anatomy);
