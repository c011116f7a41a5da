/* A grown brain. Each part has a row, in which signals flow from its sensors through its neurons to
 * its muscles, whose last seconds are traced at the end. */
#pragma once

#include "creature/creature.h"
#include "display/player.h"
#include "viewer/panels/canvas.h"

typedef struct {
    double x, y, radius;
    double room; /* the width that it has to itself */
} SignalPoint;

typedef struct {
    const Creature *creature;
    PanelBox box; /* of the rows */
    double row_height;
    int row_of[MAX_PARTS + 1]; /* at [part + 1]; -1 if it has no signals */
    SignalPoint *spots;        /* one for each signal, in the creature's arena */
    int link_count;
} BrainDiagram;

BrainDiagram brain_diagram_lay_out(Creature *creature, PanelBox box);
void brain_diagram_draw_wiring(Canvas *canvas, const BrainDiagram *diagram);
void brain_diagram_draw_activity(Canvas *canvas, const BrainDiagram *diagram,
                                 const TrialPlayer *player);
