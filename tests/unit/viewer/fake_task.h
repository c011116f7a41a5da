/* A task whose trials follow a formula, so that the viewer's tests know every pose in advance. */
#pragma once

#include "viewer/model/viewer.h"

#define FAKE_TICK (1.0 / 60)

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
    bool is_flock; /* whatever the medium */

    int opened, steps; /* counted by its trials */
    Experiment experiment;
} FakeTask;

Shape fake_shape(const FakeTask *fake, int index, double time);

/* It owns nothing, and lasts as long as the fake. */
Subject fake_subject(FakeTask *fake);

/* A viewer of the fakes, brought to `time`, and laid out in `area`. */
Viewer *fake_viewer(FakeTask *fakes, int count, double time, Rectangle area);
void fake_viewer_go(Viewer *viewer, double time, Rectangle area);
void fake_viewer_free(Viewer *viewer);
