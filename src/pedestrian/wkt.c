#include "pedestrian/wkt.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

enum { MAX_DEPTH = 4 };
static const double largest_coordinate = 1e8; /* m; map projections stay below it */
static const double smallest_area = 1e-6;     /* m² */
static const double shortest_edge = 1e-7;     /* m */

static const char region_example[] = "POLYGON((0 0, 4 0, 4 3, 0 3, 0 0))";
static const char line_example[] = "LINESTRING(0 0, 2 0)";

typedef struct {
    GEOSContextHandle_t handle;
    char complaint[200];
    GEOSGeometry *made[8]; /* destroyed together */
    int made_count;
} Geos;

static void keep_complaint(const char *message, void *data) {
    Geos *geos = data;
    const char *after_class = strstr(message, "Exception: ");
    snprintf(geos->complaint, sizeof geos->complaint, "%s",
             after_class ? after_class + strlen("Exception: ") : message);
}

static void geos_begin(Geos *geos) {
    *geos = (Geos){.handle = GEOS_init_r()};
    GEOSContext_setErrorMessageHandler_r(geos->handle, keep_complaint, geos);
}

static const GEOSGeometry *geos_keep(Geos *geos, GEOSGeometry *geometry) {
    if (geometry) geos->made[geos->made_count++] = geometry;
    return geometry;
}

static void geos_end(Geos *geos) {
    for (int i = 0; i < geos->made_count; i++) GEOSGeom_destroy_r(geos->handle, geos->made[i]);
    GEOS_finish_r(geos->handle);
}

/* GEOS recurses without a limit, and ignores what follows the first geometry. */
static bool check_brackets(const char *text, Error *error) {
    int depth = 0, points = 1;
    bool closed = false;
    for (const char *c = text; *c; c++) {
        if (closed && !isspace((unsigned char)*c))
            return BAD_INPUT(error, "unexpected \"%.20s\" after the last bracket", c);
        depth += (*c == '(') - (*c == ')');
        points += *c == ',';
        closed |= *c == ')' && depth == 0;
        if (depth > MAX_DEPTH)
            return BAD_INPUT(error, "brackets nest more than %d deep", MAX_DEPTH);
    }
    if (points > WKT_MAX_POINTS) return BAD_INPUT(error, "more than %d points", WKT_MAX_POINTS);
    return true;
}

static bool check_span(Geos *geos, const GEOSGeometry *geometry, Error *error) {
    Rect box = {0};
    GEOSGeom_getXMin_r(geos->handle, geometry, &box.low.x);
    GEOSGeom_getYMin_r(geos->handle, geometry, &box.low.y);
    GEOSGeom_getXMax_r(geos->handle, geometry, &box.high.x);
    GEOSGeom_getYMax_r(geos->handle, geometry, &box.high.y);
    Vec2 size = rect_size(box);
    if (!(size.x <= WKT_MAX_SPAN && size.y <= WKT_MAX_SPAN))
        return BAD_INPUT(error, "it spans %g by %g m, and the limit is %d m; are these metres?",
                         size.x, size.y, WKT_MAX_SPAN);
    if (!(vec2_length(box.low) < largest_coordinate))
        return BAD_INPUT(error, "coordinates must be below %g m", largest_coordinate);
    return true;
}

static bool parse(Geos *geos, const char *text, const char *example, const GEOSGeometry **geometry,
                  Error *error) {
    TRY(check_brackets(text, error));
    GEOSWKTReader *reader = GEOSWKTReader_create_r(geos->handle);
    *geometry = geos_keep(geos, GEOSWKTReader_read_r(geos->handle, reader, text));
    GEOSWKTReader_destroy_r(geos->handle, reader);
    if (!*geometry)
        return BAD_INPUT(error, "not well-known text like %s: %s", example, geos->complaint);
    if (GEOSisEmpty_r(geos->handle, *geometry))
        return BAD_INPUT(error, "it is empty; expected something like %s", example);
    return check_span(geos, *geometry, error);
}

static bool check_valid(Geos *geos, const GEOSGeometry *geometry, Error *error) {
    char *reason = NULL;
    GEOSGeometry *place = NULL;
    if (GEOSisValidDetail_r(geos->handle, geometry, 0, &reason, &place) == 1) return true;
    Vec2 at = {0};
    if (place) {
        GEOSGeomGetX_r(geos->handle, place, &at.x);
        GEOSGeomGetY_r(geos->handle, place, &at.y);
        GEOSGeom_destroy_r(geos->handle, place);
    }
    const char *why = reason ? reason : geos->complaint;
    if (strstr(why, "Walker-intersection"))
        error_set(error, ERROR_INPUT, "the polygon crosses itself (self-intersection) at (%g %g)",
                  at.x, at.y);
    else
        error_set(error, ERROR_INPUT, "the shape is not valid at (%g %g): %s", at.x, at.y, why);
    GEOSFree_r(geos->handle, reason);
    return false;
}

static bool is_collection(int type) {
    return type == GEOS_MULTIPOLYGON || type == GEOS_GEOMETRYCOLLECTION;
}

static bool check_polygons(Geos *geos, const GEOSGeometry *geometry, Error *error) {
    int type = GEOSGeomTypeId_r(geos->handle, geometry);
    if (type == GEOS_POLYGON) return check_valid(geos, geometry, error);
    if (!is_collection(type)) return BAD_INPUT(error, "expected a polygon like %s", region_example);
    for (int i = 0; i < GEOSGetNumGeometries_r(geos->handle, geometry); i++)
        TRY(check_polygons(geos, GEOSGetGeometryN_r(geos->handle, geometry, i), error));
    return true;
}

static bool parse_polygons(Geos *geos, const char *text, const GEOSGeometry **geometry,
                           Error *error) {
    TRY(parse(geos, text, region_example, geometry, error));
    TRY(check_polygons(geos, *geometry, error));
    if (GEOSGeomTypeId_r(geos->handle, *geometry) == GEOS_POLYGON) return true;
    *geometry = geos_keep(geos, GEOSUnaryUnion_r(geos->handle, *geometry));
    return *geometry || BAD_INPUT(error, "cannot join the polygons: %s", geos->complaint);
}

/* Without repeated points. */
static Polyline copy_points(Geos *geos, const GEOSGeometry *line, bool reversed, Arena *arena) {
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(geos->handle, line);
    unsigned size = 0;
    GEOSCoordSeq_getSize_r(geos->handle, sequence, &size);
    Vec3 *points = ARENA_NEW(arena, Vec3, size);
    int count = 0;
    for (unsigned i = 0; i < size; i++) {
        Vec3 point = {0};
        GEOSCoordSeq_getXY_r(geos->handle, sequence, reversed ? size - 1 - i : i, &point.x,
                             &point.y);
        if (count == 0 || bestiary_distance(point, points[count - 1]) > shortest_edge)
            points[count++] = point;
        else if (i == size - 1)
            points[count - 1] = point;
    }
    return (Polyline){points, count};
}

/* Appends the rings of every polygon; a cut may have left lines and points too. */
static void collect_rings(Geos *geos, const GEOSGeometry *geometry, PolygonRing *rings, int *count,
                          Arena *arena) {
    int type = GEOSGeomTypeId_r(geos->handle, geometry);
    for (int i = 0; is_collection(type) && i < GEOSGetNumGeometries_r(geos->handle, geometry); i++)
        collect_rings(geos, GEOSGetGeometryN_r(geos->handle, geometry, i), rings, count, arena);
    if (type != GEOS_POLYGON) return;
    for (int i = -1; i < GEOSGetNumInteriorRings_r(geos->handle, geometry); i++) {
        bool hole = i >= 0;
        const GEOSGeometry *ring = hole ? GEOSGetInteriorRingN_r(geos->handle, geometry, i)
                                        : GEOSGetExteriorRing_r(geos->handle, geometry);
        if (GEOSisEmpty_r(geos->handle, ring)) continue;
        char anticlockwise = 0;
        GEOSCoordSeq_isCCW_r(geos->handle, GEOSGeom_getCoordSeq_r(geos->handle, ring),
                             &anticlockwise);
        Polyline outline = copy_points(geos, ring, (anticlockwise != 0) == hole, arena);
        if (outline.count >= 4)
            rings[(*count)++] = (PolygonRing){outline.points, outline.count, hole};
    }
}

static bool read_region(Geos *geos, const char *text, const char *walkable, Arena *arena,
                        Region *region, Error *error) {
    const GEOSGeometry *geometry = NULL, *floor = NULL;
    TRY(parse_polygons(geos, text, &geometry, error));
    if (walkable) {
        TRY(parse_polygons(geos, walkable, &floor, error));
        geometry = geos_keep(geos, GEOSIntersection_r(geos->handle, geometry, floor));
    }
    double area = 0;
    if (geometry) GEOSArea_r(geos->handle, geometry, &area);
    if (area < smallest_area)
        return BAD_INPUT(error, walkable ? "it is unreachable: it lies outside the walkable area"
                                         : "it has no area");
    const GEOSGeometry *inner = geos_keep(geos, GEOSPointOnSurface_r(geos->handle, geometry));
    if (!inner) return BAD_INPUT(error, "it has no inside: %s", geos->complaint);
    Vec2 inner_point = {0};
    GEOSGeomGetX_r(geos->handle, inner, &inner_point.x);
    GEOSGeomGetY_r(geos->handle, inner, &inner_point.y);
    PolygonRing *rings =
        ARENA_NEW(arena, PolygonRing, GEOSGetNumCoordinates_r(geos->handle, geometry) / 4);
    int count = 0;
    collect_rings(geos, geometry, rings, &count, arena);
    if (count == 0) return BAD_INPUT(error, "it has no area");
    *region = region_of_rings(rings, count, inner_point, arena);
    return true;
}

bool wkt_read_region(const char *text, const char *walkable, Arena *arena, Region *region,
                     Error *error) {
    Geos geos;
    geos_begin(&geos);
    bool ok = read_region(&geos, text, walkable, arena, region, error);
    geos_end(&geos);
    return ok;
}

static bool read_line(Geos *geos, const char *text, Arena *arena, Polyline *line, Error *error) {
    const GEOSGeometry *geometry = NULL;
    TRY(parse(geos, text, line_example, &geometry, error));
    if (GEOSGeomTypeId_r(geos->handle, geometry) != GEOS_LINESTRING)
        return BAD_INPUT(error, "expected a line like %s", line_example);
    TRY(check_valid(geos, geometry, error));
    *line = copy_points(geos, geometry, false, arena);
    return line->count >= 2 || BAD_INPUT(error, "the line has no length");
}

bool wkt_read_line(const char *text, Arena *arena, Polyline *line, Error *error) {
    Geos geos;
    geos_begin(&geos);
    bool ok = read_line(&geos, text, arena, line, error);
    geos_end(&geos);
    return ok;
}
