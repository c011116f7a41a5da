/* What `evolve` writes to standard error: a bar on a terminal, a line per generation in a log. */
#pragma once

#include "experiment/evolution/evolution.h"

enum { PACE_SAMPLES = 30 };

typedef struct {
    const Plan *plan;
    bool terminal;
    double total; /* generations, over all runs */
    Milestone latest;
    char unit[32];
    Progress progress;
    struct {
        double time, generations, evaluations;
    } pace[PACE_SAMPLES]; /* a ring, with one sample a second */
    int samples;
} Display;

void display_open(Display *display, const Plan *plan);
Observer display_observer(Display *display);
void display_close(const Display *display);

/* "3 min 20 s" */
typedef struct {
    char text[32];
} DurationText;

DurationText text_of_duration(double seconds);
