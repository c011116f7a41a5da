/* Progress through the frames, on standard error: a bar on a terminal, a few lines in a log. */
#pragma once

#include <stdbool.h>

/* Zeroed, it shows nothing. */
typedef struct {
    const char *name;
    int done, total;
    double started;
    bool on_terminal;
} Meter;

Meter meter_start(const char *name, int total);
void meter_advance(Meter *meter);
void meter_finish(const Meter *meter);
