/* The fixed things in a scene: solid obstacles, paths and a flow field. */
#pragma once

#include <stdbool.h>

#include "base/vector.h"

/* A sphere, or a box that is turned about z. A stretch of wall is a box without thickness. */
typedef struct {
    Vec3 centre;
    double radius; /* a sphere's; 0 for a box */
    Vec3 half;     /* half of a box's edges */
    Vec3 along;    /* the level unit vector of a box's first edge; any for a sphere */
} Obstacle;

typedef struct {
    const Obstacle *items;
    int count;
} Obstacles;

typedef struct {
    double distance; /* infinite if there is no surface; negative inside */
    Vec3 normal;     /* outward */
    const Obstacle *obstacle;
} Surface;

/* Much cheaper than the whole surface. It is 0 anywhere inside a box. */
double obstacle_distance(const Obstacle *obstacle, Vec3 point);

Surface obstacle_surface(const Obstacle *obstacle, Vec3 point);
Surface obstacles_nearest(Obstacles obstacles, Vec3 point);

/* The first surface that a ray meets within `length`, with each obstacle grown by `margin`. From
 * inside that margin, a ray meets the obstacle at once unless it leads away. */
Surface obstacles_cast(Obstacles obstacles, Vec3 from, Vec3 direction, double length,
                       double margin);

bool obstacles_hide(Obstacles obstacles, Vec3 from, Vec3 to);

typedef struct {
    const Vec3 *points; /* a closed path repeats its first */
    int count;
    double radius;
    bool closed;
} Path;

typedef struct {
    Vec3 point, tangent;
    int segment;
} PathPlace;

PathPlace path_nearest(const Path *path, Vec3 point);

/* The point that lies `distance` further on. It stops at the end, or after one lap. */
Vec3 path_ahead(const Path *path, PathPlace place, double distance);

typedef struct {
    Vec3 origin;
    double spacing;
    int size[3];
    const Vec3 *vectors; /* NULL if there is no field */
} FlowField;

/* Interpolated; beyond the grid, as at its edge. */
Vec3 flow_at(const FlowField *field, Vec3 point);

/* A level unit vector to the right of a direction. Opposite directions give opposite sides. */
static inline Vec3 right_of(Vec3 direction) {
    if (direction.x == 0 && direction.y == 0) return vec3(direction.z < 0 ? -1 : 1, 0, 0);
    return vec3_unit(vec3(direction.y, -direction.x, 0));
}

/* The part of `v` that is perpendicular to a unit vector. */
static inline Vec3 across(Vec3 v, Vec3 unit) {
    return vec3_add_scaled(v, unit, -vec3_dot(v, unit));
}

#define HEAD_ON 1e-3 /* a sideways part below this share gives no side to turn to */

/* The direction of the part of `v` across a unit vector, or else to the right of that. */
static inline Vec3 sideways(Vec3 v, Vec3 unit) {
    Vec3 side = across(v, unit);
    return vec3_length(side) > HEAD_ON * vec3_length(v) ? vec3_unit(side) : right_of(unit);
}

static inline Vec3 limited(Vec3 v, double most) {
    double square = vec3_dot(v, v);
    return square > most * most ? vec3_scale(v, most / sqrt(square)) : v;
}
