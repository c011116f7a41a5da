/* What the lines above a recording's data say: its columns, its unit and its frame rate. */
#pragma once

#include "recording/cells.h"
#include "recording/recording.h"

enum { NO_COLUMN = -1 };

/* Where one individual's coordinates are. */
typedef struct {
    int axes[3];
} Place;

typedef struct {
    int count; /* of all columns, used or not */
    int id, frame, time, trial;
    Place *places; /* one in the long layout; owned */
    int place_count;
    double seconds; /* in one unit of the time column */
} Columns;

typedef struct {
    Columns columns; /* no places unless the file names its columns */
    bool commented;  /* the names are in a comment, as in Jülich text */
    LengthUnit unit;
    double fps;        /* 0 if not stated */
    int unread_header; /* the number of a line that looks like names, none of them known; or 0 */
    Span header;       /* the line with the names */
    char separator;
    Span data;     /* from the first row on */
    int data_line; /* that row's number, from 1 */
} Heading;

/* `cells` is room for RECORDING_MAX_COLUMNS. Free `columns.places`, also after a failure. */
bool heading_read(Span text, const char *name, Span *cells, Heading *heading, Error *error);

bool line_is_comment(Span line);
