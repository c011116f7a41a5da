/* Reads regions and lines from well-known text, through GEOS. Messages name no file or key. */
#pragma once

#include "pedestrian/region.h"

enum { WKT_MAX_POINTS = 20000, WKT_MAX_SPAN = 2000 /* m */ };

typedef struct {
    const Vec3 *points;
    int count; /* 0 for no line */
} Polyline;

/* A POLYGON, or the union of those in a MULTIPOLYGON or a GEOMETRYCOLLECTION. Unless `walkable` is
 * NULL, only the part within that other text's region is kept, and there has to be one. */
bool wkt_read_region(const char *text, const char *walkable, Arena *arena, Region *region,
                     Error *error);

/* A LINESTRING. */
bool wkt_read_line(const char *text, Arena *arena, Polyline *line, Error *error);
