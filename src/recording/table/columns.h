/* What each column of a table holds, as told by its name. */
#pragma once

#include "recording/words.h"

enum { NO_COLUMN = -1, EVERY_TRIAL = -1 };

/* Where the coordinates of one point are: an individual, or a part of one. */
typedef struct {
    int axes[3];
    bool packed;      /* all are in the cell of x, with spaces between them */
    bool at_end;      /* the end of a footstep, which has its own time */
    int individual;   /* from 0; added to the id, if the table has one */
    int trial;        /* AnimalTA's arena, or EVERY_TRIAL */
    const char *part; /* "" for the individual as a whole */
} PointColumns;

typedef struct {
    int count; /* of all columns, used or not */
    int id, frame, time, end_time, trial;
    int part;            /* in a table with a row for each body part */
    int active, missing; /* a row counts unless the first is 0, or the second is not */
    bool id_optional;    /* SLEAP leaves it empty for a lone animal, and for one that it lost */
    double seconds;      /* in one unit of the time columns */

    PointColumns *points;
    int point_count, individual_count;
    LengthUnit unit, usual_unit; /* see RawTracks */

    /* What is wrong with the names, for the caller to judge once it knows that they are the header.
     */
    bool units_differ;
    int unpaired; /* a coordinate without its other half; or NO_COLUMN */
    int unused;   /* a coordinate that belongs to no individual; or NO_COLUMN */
} TableColumns;

/* With no column known, and room for so many points. */
TableColumns columns_unknown(int count, int points, Arena *arena);
PointColumns columns_point(int x, int y, int z);

/* From one row of names. It has no points unless some x has a y. */
TableColumns columns_named(const TextSpan *names, int count, Arena *arena);

/* From DeepLabCut's rows of names. `individuals` is NULL in a file of one animal. */
TableColumns columns_of_poses(const TextSpan *individuals, const TextSpan *parts,
                              const TextSpan *coordinates, int count, Arena *arena);

/* Seconds in the unit that a time column's name, or the cell under it, gives. */
double columns_time_unit(const Words *words);
