/* What the lines above a table's data say: its columns, its unit and its frame rate. */
#pragma once

#include "recording/table/selection.h"

typedef struct {
    TableColumns columns; /* no points unless the file names its columns */
    bool commented;       /* the names are in a comment, as in Jülich text */
    LengthUnit unit;
    double fps;        /* 0 if not stated */
    TextSpan names;    /* the line with the names */
    int names_line;    /* its number, from 1 */
    int unknown_names; /* the number of a line that looks like names, none of them known; or 0 */
    char separator;
    TextSpan data; /* from the first row on */
    int data_line; /* that row's number */
} TableHeader;

/* `cells` is room for RECORDING_MAX_COLUMNS. Finds the names of the selection, if it has any. */
bool header_read(TextSpan text, const char *name, ColumnSelection *selection, TextSpan *cells,
                 Arena *arena, TableHeader *header, Error *error);

bool line_is_comment(TextSpan line);
