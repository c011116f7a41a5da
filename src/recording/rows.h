/* The rows of a recording as sightings, in the file's own units and order. */
#pragma once

#include "recording/heading.h"

typedef struct {
    double id;
    double when; /* a frame, or seconds if the file has only times */
    Vec3 position;
    int line;
} Sighting;

typedef struct {
    Sighting *items; /* owned */
    int count, capacity;
    double fps; /* from a file with both frames and times; else 0 */
} Sightings;

/* For a file that does not name its columns: tells the layout from the rows and the options. */
bool rows_infer_columns(Heading *heading, const char *name, const RecordingOptions *options,
                        Span *cells, Error *error);

/* Free `sightings->items`, also after a failure. */
bool rows_read(const Heading *heading, const char *name, int trial, Span *cells,
               Sightings *sightings, Error *error);
