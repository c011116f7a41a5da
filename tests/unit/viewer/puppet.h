/* Puppets: trials that follow a formula, so that the viewer's tests know every pose in advance. */
#pragma once

#include "viewer/model/show.h"

#define PUPPET_TICK (1.0 / 60)

/* A row of shapes that sways while it travels. */
typedef struct {
    Medium medium;
    int count;
    double size;     /* m: the length of each shape */
    Vec3 velocity;   /* m/s */
    double duration; /* s, as the stage claims; 4 if 0 */
    double ends_at;  /* s, if the trial stops sooner */

    const Scenery *scenery;
    int scenery_count;
    bool takes_marker;

    int opened, steps; /* counted by its trials */
    Experiment experiment;
} Puppet;

Shape puppet_shape(const Puppet *puppet, int index, double time);

/* It owns nothing, and lasts as long as the puppet. */
Subject puppet_subject(Puppet *puppet);

/* A show of the puppets, cast, brought to `time`, and laid out in `area`. */
Show *puppet_show(Puppet *puppets, int count, double time, Rectangle area);
void puppet_show_go(Show *show, double time, Rectangle area);
void puppet_show_free(Show *show);
