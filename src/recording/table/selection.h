/* The user's own word on which column holds what: "id=2,frame=1,x=3,y=5", by number or by name. */
#pragma once

#include "recording/table/columns.h"

typedef enum { ROLE_ID, ROLE_FRAME, ROLE_TIME, ROLE_X, ROLE_Y, ROLE_Z, ROLE_COUNT } ColumnRole;

typedef struct {
    TextSpan names[ROLE_COUNT]; /* empty unless given by name */
    int columns[ROLE_COUNT];    /* from 0; NO_COLUMN if not given, or until its name is found */
    double seconds;             /* in one unit of the time column */
} ColumnSelection;

/* `text` may be NULL, and must outlive the selection. */
bool selection_parse(const char *text, ColumnSelection *selection, Error *error);

/* A name that has not been found yet; or NULL. */
const TextSpan *selection_unfound(const ColumnSelection *selection);

/* If these cells hold all the names, notes their columns and gives true. */
bool selection_find_names(ColumnSelection *selection, const TextSpan *cells, int count);

static inline bool selection_has(const ColumnSelection *selection, ColumnRole role) {
    return selection->columns[role] != NO_COLUMN || span_length(selection->names[role]) > 0;
}

/* Puts the selection in place of what the header says, and keeps the rest of that. */
bool selection_apply(const ColumnSelection *selection, TableColumns *columns, Error *error);
