/* Cameras: fitting things into a picture, the user's orbit around that, and projection. */
#pragma once

#include <stdbool.h>

#include "base/vector.h"

/* Pixels, from the top left. */
typedef struct {
    int x, y, width, height;
} Rectangle;

static inline bool rectangle_holds(Rectangle area, double x, double y) {
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

/* An area whose top and bottom, in pixels, lie under panels. */
typedef struct {
    Rectangle area;
    double top, bottom;
    bool long_lens;
} Viewport;

/* An upright spheroid that should be in the picture. */
typedef struct {
    Vec3 centre;
    double radius, half_height;
} Spheroid;

/* Looks at `target` along the compass direction `yaw`, and down by `pitch`; both in radians. */
typedef struct {
    Vec3 target;
    double yaw, pitch, distance;
    bool long_lens; /* half the field of view, so that people on a plan lean less */
} Shot;

/* What the user has added to the automatic shot. Zeroed, it adds nothing. */
typedef struct {
    double yaw, pitch;
    double closeness;    /* the logarithm of the magnification */
    double pan_x, pan_y; /* right and up, in picture heights */
} Orbit;

typedef struct {
    Shot shot;
    Vec3 eye, forward, right, up;
    double slope_x, slope_y; /* tangents of half the field of view */
    Rectangle area;
} Camera;

/* The tangent of half the field of view, from top to bottom. */
double shot_slope(Shot shot);

/* In radians: how far the user may lower or raise the camera. */
double camera_lowest_pitch(bool above_ground);
double camera_highest_pitch(void);

/* The closest shot from this direction that holds every extent clear of the panels. */
Shot shot_fit(const Spheroid *extents, int count, double yaw, double pitch, Viewport view);

/* Drags are in picture heights, right and down. The scene moves with the pointer. */
void orbit_turn(Orbit *orbit, double x, double y);
void orbit_pan(Orbit *orbit, double x, double y);
void orbit_zoom(Orbit *orbit, double notches);

/* Takes back any pitch beyond what the shot allows, so that a drag back acts at once. */
void orbit_limit(Orbit *orbit, double shot_pitch, bool above_ground);

Camera camera_of(Shot shot, Orbit orbit, bool above_ground, Rectangle area);

/* Pixel coordinates in x and y, and the depth in z: not positive behind the camera. */
Vec3 camera_project(const Camera *camera, Vec3 point);

/* Metres across one pixel at that point. */
double camera_pixel_size(const Camera *camera, Vec3 point);

/* Where a pixel's ray meets a plane, or the point at `farthest` if it does not by then. */
Vec3 camera_pick(const Camera *camera, double x, double y, Vec3 on_plane, Vec3 normal,
                 double farthest);
