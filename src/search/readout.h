/* A number that can be read off any individual, named by the user as an objective or an axis. */
#pragma once

#include "base/task.h"

typedef enum { READOUT_MEASURE, READOUT_SIZE, READOUT_TUNED_VALUE, READOUT_FITNESS } ReadoutSource;

typedef struct {
    const char *name;
    const char *unit; /* "" for none */
    ReadoutSource source;
    int index; /* among those of its source */
} Readout;

/* The name is a measure's, a size's such as "parts", a tuned setting's path, or "fitness".
 * The error lists the names, but gives no file or line. */
bool readout_find(const Task *task, const char *name, Readout *readout, Error *error);

/* NaN if the individual has no value for it. */
double readout_of(const Task *task, const Readout *readout, const Individual *individual);
