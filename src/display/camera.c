#include "display/camera.h"

static const double SLOPE = 0.34;          /* a field of view of 37.6 degrees, top to bottom */
static const double STEEPEST = 1.56;       /* rad */
static const double LOWEST_ON_LAND = 0.02; /* rad */
static const double TURN_PER_HEIGHT = 3;   /* rad */
static const double ZOOM_PER_NOTCH = 0.15, MOST_CLOSENESS = 5;
static const double MOST_COVERED = 0.2;   /* of the height, at each end, that a shot avoids */
static const double NEAREST_SHOT = 0.05;  /* m */
static const double EYE_CLEARANCE = 0.01; /* above the ground, as a share of the distance */

double shot_slope(Shot shot) {
    return shot.long_lens ? SLOPE / 2 : SLOPE;
}

static Camera aim(Shot shot, Rectangle area) {
    double level = cos(shot.pitch), slope = shot_slope(shot);
    Camera camera = {
        .shot = shot,
        .forward = vec3(cos(shot.yaw) * level, sin(shot.yaw) * level, -sin(shot.pitch)),
        .right = vec3(sin(shot.yaw), -cos(shot.yaw), 0),
        .slope_x = slope * area.width / area.height,
        .slope_y = slope,
        .area = area,
    };
    camera.up = vec3_cross(camera.right, camera.forward);
    camera.eye = vec3_add_scaled(shot.target, camera.forward, -shot.distance);
    return camera;
}

/* The greatest d . p over the points p of all the spheroids, for the direction d (their support
 * function). For one with the centre c, the radius r and the half height h, that is
 * d . c + sqrt(r^2 (dx^2 + dy^2) + h^2 dz^2). */
static double reach(const Spheroid *extents, int count, Vec3 direction) {
    double farthest = -INFINITY;
    for (int i = 0; i < count; i++) {
        double bulge = hypot(extents[i].radius * hypot(direction.x, direction.y),
                             extents[i].half_height * direction.z);
        farthest = fmax(farthest, vec3_dot(extents[i].centre, direction) + bulge);
    }
    return farthest;
}

/* Two opposite sides of the view are planes through the eye, with the outward normals
 * +-side - slope * forward. This moves each until it touches a spheroid, and gives the eye where
 * they then meet: its coordinate along `side` in x, and along `forward` in z. */
static Vec3 close_in(const Spheroid *extents, int count, Vec3 forward, Vec3 side, double slope) {
    double one = reach(extents, count, vec3_add_scaled(side, forward, -slope));
    double other = reach(extents, count, vec3_add_scaled(vec3_scale(side, -1), forward, -slope));
    return vec3((one - other) / 2, 0, -(one + other) / (2 * slope));
}

/* The eye's coordinate along `side` from which, at `eye_depth`, the spheroids look centred. It
 * bisects for the narrowest view that holds them from that depth. */
static double centre_from(const Spheroid *extents, int count, Vec3 forward, Vec3 side, double slope,
                          double eye_depth) {
    enum { HALVINGS = 24 };
    double narrow = 0, wide = slope;
    for (int i = 0; i < HALVINGS; i++) {
        double tried = (narrow + wide) / 2;
        *(close_in(extents, count, forward, side, tried).z < eye_depth ? &narrow : &wide) = tried;
    }
    return close_in(extents, count, forward, side, wide).x;
}

/* A single spheroid has its centre in the middle of the picture, and the camera backs away until
 * all four sides of the view clear it. */
static Shot fit_one(Spheroid extent, Camera axes) {
    Shot shot = axes.shot;
    shot.target = extent.centre;
    shot.distance = NEAREST_SHOT;
    extent.centre = vec3(0, 0, 0);
    for (int side = 0; side < 4; side++) {
        Vec3 out = side < 2 ? vec3_scale(axes.right, 1 / axes.slope_x)
                            : vec3_scale(axes.up, 1 / axes.slope_y);
        Vec3 normal = vec3_sub(vec3_scale(out, side % 2 ? -1 : 1), axes.forward);
        shot.distance = fmax(shot.distance, reach(&extent, 1, normal));
    }
    return shot;
}

static Shot fit_several(const Spheroid *extents, int count, Camera axes) {
    Shot shot = axes.shot;
    double eye_depth = fmin(close_in(extents, count, axes.forward, axes.right, axes.slope_x).z,
                            close_in(extents, count, axes.forward, axes.up, axes.slope_y).z);
    double depth = 0;
    for (int i = 0; i < count; i++) depth += vec3_dot(extents[i].centre, axes.forward) / count;
    shot.distance = fmax(depth - eye_depth, NEAREST_SHOT);
    double x = centre_from(extents, count, axes.forward, axes.right, axes.slope_x, eye_depth);
    double y = centre_from(extents, count, axes.forward, axes.up, axes.slope_y, eye_depth);
    shot.target = vec3_add_scaled(vec3_scale(axes.right, x), axes.up, y);
    shot.target = vec3_add_scaled(shot.target, axes.forward, depth);
    return shot;
}

Shot shot_fit(const Spheroid *extents, int count, double yaw, double pitch, Viewport view) {
    Camera axes = aim((Shot){.yaw = yaw, .pitch = pitch, .long_lens = view.long_lens}, view.area);
    double top = fmin(view.top / view.area.height, MOST_COVERED),
           bottom = fmin(view.bottom / view.area.height, MOST_COVERED);
    axes.slope_y *= 1 - top - bottom;
    Shot shot = count == 1 ? fit_one(*extents, axes) : fit_several(extents, count, axes);
    shot.target =
        vec3_add_scaled(shot.target, axes.up, (top - bottom) * shot_slope(shot) * shot.distance);
    return shot;
}

void orbit_turn(Orbit *orbit, double x, double y) {
    orbit->yaw = remainder(orbit->yaw - x * TURN_PER_HEIGHT, 2 * M_PI);
    orbit->pitch += y * TURN_PER_HEIGHT;
}

void orbit_pan(Orbit *orbit, double x, double y) {
    double shrink = exp(-orbit->closeness);
    orbit->pan_x -= x * shrink;
    orbit->pan_y += y * shrink;
}

void orbit_zoom(Orbit *orbit, double notches) {
    orbit->closeness =
        clamp(orbit->closeness + notches * ZOOM_PER_NOTCH, -MOST_CLOSENESS, MOST_CLOSENESS);
}

double camera_lowest_pitch(bool above_ground) {
    return above_ground ? LOWEST_ON_LAND : -STEEPEST;
}

double camera_highest_pitch(void) {
    return STEEPEST;
}

void orbit_limit(Orbit *orbit, double shot_pitch, bool above_ground) {
    orbit->pitch =
        clamp(orbit->pitch, camera_lowest_pitch(above_ground) - shot_pitch, STEEPEST - shot_pitch);
}

Camera camera_of(Shot shot, Orbit orbit, bool above_ground, Rectangle area) {
    orbit_limit(&orbit, shot.pitch, above_ground);
    shot.yaw += orbit.yaw;
    shot.pitch += orbit.pitch;
    Camera axes = aim(shot, area);
    double height = 2 * shot_slope(shot) * shot.distance;
    shot.target = vec3_add_scaled(shot.target, axes.right, orbit.pan_x * height);
    shot.target = vec3_add_scaled(shot.target, axes.up, orbit.pan_y * height);
    if (above_ground && shot.target.z < 0) {
        /* Slide back along the line of sight, so that zooming ends on the ground. */
        double back = fmin(shot.target.z / axes.forward.z, shot.distance / 2);
        shot.target = vec3_add_scaled(shot.target, axes.forward, -back);
        shot.distance -= back;
    }
    shot.distance *= exp(-orbit.closeness);
    if (above_ground)
        shot.target.z += fmax(0, EYE_CLEARANCE * shot.distance - aim(shot, area).eye.z);
    return aim(shot, area);
}

Vec3 camera_project(const Camera *camera, Vec3 point) {
    Vec3 offset = vec3_sub(point, camera->eye);
    double depth = vec3_dot(offset, camera->forward);
    double x = vec3_dot(offset, camera->right) / (depth * camera->slope_x);
    double y = vec3_dot(offset, camera->up) / (depth * camera->slope_y);
    Rectangle area = camera->area;
    return vec3(area.x + area.width * (1 + x) / 2, area.y + area.height * (1 - y) / 2, depth);
}

double camera_pixel_size(const Camera *camera, Vec3 point) {
    double depth = fabs(vec3_dot(vec3_sub(point, camera->eye), camera->forward));
    return 2 * camera->slope_y * depth / camera->area.height;
}

Vec3 camera_pick(const Camera *camera, double x, double y, Vec3 on_plane, Vec3 normal,
                 double farthest) {
    Rectangle area = camera->area;
    double right = (2 * (x - area.x) / area.width - 1) * camera->slope_x;
    double up = (1 - 2 * (y - area.y) / area.height) * camera->slope_y;
    Vec3 ray = vec3_add_scaled(camera->forward, camera->right, right);
    ray = vec3_unit(vec3_add_scaled(ray, camera->up, up));
    double length = vec3_dot(vec3_sub(on_plane, camera->eye), normal) / vec3_dot(ray, normal);
    return vec3_add_scaled(camera->eye, ray, length > 0 && length < farthest ? length : farthest);
}
