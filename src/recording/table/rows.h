/* The rows of a table, as observations. */
#pragma once

#include "recording/format.h"
#include "recording/table/header.h"

/* A walk over the rows of data. */
typedef struct {
    const TableHeader *header;
    TextSpan rest, *cells;
    int line, count;      /* the current row's number, and how many cells it has */
    bool after_new_names; /* the header came again just above it */
} RowWalk;

/* `cells` is room for RECORDING_MAX_COLUMNS. */
RowWalk rows_begin(const TableHeader *header, TextSpan *cells);
bool rows_next(RowWalk *rows);

bool rows_read(const TableHeader *header, TextSpan *cells, RawTracks *tracks, Error *error);
