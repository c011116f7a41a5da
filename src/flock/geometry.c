#include "flock/geometry.h"

#include <stddef.h>

static const Surface nothing = {.distance = INFINITY};

static Vec3 into_box(const Obstacle *box, Vec3 v) {
    Vec3 a = box->along;
    return vec3(v.x * a.x + v.y * a.y, v.y * a.x - v.x * a.y, v.z);
}

static Vec3 out_of_box(const Obstacle *box, Vec3 v) {
    Vec3 a = box->along;
    return vec3(v.x * a.x - v.y * a.y, v.x * a.y + v.y * a.x, v.z);
}

static Vec3 along_axis(int axis, double length) {
    return vec3(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);
}

static Surface box_surface(const Obstacle *box, Vec3 point) {
    Vec3 local = into_box(box, vec3_sub(point, box->centre)), half = box->half;
    Vec3 nearest = vec3(clamp(local.x, -half.x, half.x), clamp(local.y, -half.y, half.y),
                        clamp(local.z, -half.z, half.z));
    Vec3 out = vec3_sub(local, nearest);
    double distance = vec3_length(out);
    if (distance > 0)
        return (Surface){distance, out_of_box(box, vec3_scale(out, 1 / distance)), box};
    Surface surface = {.distance = -INFINITY, .obstacle = box};
    for (int axis = 0; axis < 3; axis++) {
        double depth = fabs(vec3_at(local, axis)) - vec3_at(half, axis);
        if (depth <= surface.distance) continue;
        surface.distance = depth;
        surface.normal = out_of_box(box, along_axis(axis, copysign(1, vec3_at(local, axis))));
    }
    return surface;
}

Surface obstacle_surface(const Obstacle *obstacle, Vec3 point) {
    if (obstacle->radius == 0) return box_surface(obstacle, point);
    Vec3 out = vec3_sub(point, obstacle->centre);
    double distance = vec3_length(out);
    Vec3 normal = distance > 0 ? vec3_scale(out, 1 / distance) : vec3(1, 0, 0);
    return (Surface){distance - obstacle->radius, normal, obstacle};
}

/* max(0, |at| - half), without a branch. */
static double beyond(double at, double half) {
    double excess = fabs(at) - half;
    return (excess + fabs(excess)) / 2;
}

static inline double distance_to(const Obstacle *obstacle, Vec3 point) {
    Vec3 local = into_box(obstacle, vec3_sub(point, obstacle->centre)), half = obstacle->half;
    Vec3 out = vec3(beyond(local.x, half.x), beyond(local.y, half.y), beyond(local.z, half.z));
    return vec3_length(out) - obstacle->radius;
}

double obstacle_distance(const Obstacle *obstacle, Vec3 point) {
    return distance_to(obstacle, point);
}

Surface obstacles_nearest(Obstacles obstacles, Vec3 point) {
    int nearest = 0;
    double least = INFINITY;
    for (int i = 0; i < obstacles.count; i++) {
        double distance = distance_to(&obstacles.items[i], point);
        nearest = distance < least ? i : nearest;
        least = distance < least ? distance : least;
    }
    return obstacles.count > 0 ? obstacle_surface(&obstacles.items[nearest], point) : nothing;
}

static Surface cast_from_inside(const Obstacle *obstacle, Vec3 from, Vec3 direction) {
    Surface surface = obstacle_surface(obstacle, from);
    surface.distance = 0;
    return vec3_dot(surface.normal, direction) < 0 ? surface : nothing;
}

static Surface cast_at_sphere(const Obstacle *sphere, Vec3 from, Vec3 direction, double margin) {
    Vec3 offset = vec3_sub(sphere->centre, from);
    double radius = sphere->radius + margin, ahead = vec3_dot(offset, direction);
    double outside = vec3_dot(offset, offset) - radius * radius;
    if (ahead <= 0 || ahead * ahead < outside) return nothing;
    if (outside <= 0) return cast_from_inside(sphere, from, direction);
    double distance = ahead - sqrt(ahead * ahead - outside);
    Vec3 out = vec3_sub(vec3_scale(direction, distance), offset);
    return (Surface){distance, vec3_scale(out, 1 / radius), sphere};
}

/* The slab method (Kay and Kajiya 1986). */
static Surface cast_at_box(const Obstacle *box, Vec3 from, Vec3 direction, double margin) {
    Vec3 start = into_box(box, vec3_sub(from, box->centre)), ray = into_box(box, direction);
    double enter = -INFINITY, leave = INFINITY;
    int face = 0;
    for (int axis = 0; axis < 3; axis++) {
        double at = vec3_at(start, axis), rate = vec3_at(ray, axis);
        double half = vec3_at(box->half, axis) + margin;
        if (rate == 0 && fabs(at) > half) return nothing;
        if (rate == 0) continue;
        double near = (-copysign(half, rate) - at) / rate, far = (copysign(half, rate) - at) / rate;
        if (near > enter) face = axis;
        enter = near > enter ? near : enter;
        leave = far < leave ? far : leave;
    }
    if (enter > leave || leave < 0) return nothing;
    if (enter < 0) return cast_from_inside(box, from, direction);
    Vec3 normal = along_axis(face, -copysign(1, vec3_at(ray, face)));
    return (Surface){enter, out_of_box(box, normal), box};
}

Surface obstacles_cast(Obstacles obstacles, Vec3 from, Vec3 direction, double length,
                       double margin) {
    Surface first = nothing;
    for (int i = 0; i < obstacles.count; i++) {
        const Obstacle *obstacle = &obstacles.items[i];
        Surface hit = obstacle->radius > 0 ? cast_at_sphere(obstacle, from, direction, margin)
                                           : cast_at_box(obstacle, from, direction, margin);
        if (hit.distance <= length && hit.distance < first.distance) first = hit;
    }
    return first;
}

bool obstacles_hide(Obstacles obstacles, Vec3 from, Vec3 to) {
    Vec3 line = vec3_sub(to, from);
    return obstacles_cast(obstacles, from, vec3_unit(line), vec3_length(line), 0).obstacle != NULL;
}

PathPlace path_nearest(const Path *path, Vec3 point) {
    PathPlace place = {0};
    double least = INFINITY;
    for (int i = 0; i + 1 < path->count; i++) {
        Vec3 start = path->points[i], edge = vec3_sub(path->points[i + 1], start);
        double share = clamp(vec3_dot(vec3_sub(point, start), edge) / vec3_dot(edge, edge), 0, 1);
        Vec3 nearest = vec3_add_scaled(start, edge, share), gap = vec3_sub(nearest, point);
        if (vec3_dot(gap, gap) > least) continue;
        least = vec3_dot(gap, gap);
        place = (PathPlace){nearest, edge, i};
    }
    place.tangent = vec3_unit(place.tangent);
    return place;
}

Vec3 path_ahead(const Path *path, PathPlace place, double distance) {
    int segments = path->count - 1;
    int left = path->closed ? segments : segments - place.segment;
    Vec3 point = place.point;
    for (int i = 0; i < left; i++) {
        Vec3 corner = path->points[(place.segment + i) % segments + 1];
        double length = vec3_length(vec3_sub(corner, point));
        if (length > distance)
            return vec3_add_scaled(point, vec3_sub(corner, point), distance / length);
        distance -= length;
        point = corner;
    }
    return point;
}

Vec3 flow_at(const FlowField *field, Vec3 point) {
    double at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = clamp(vec3_at(vec3_sub(point, field->origin), axis) / field->spacing, 0,
                         field->size[axis] - 1);
    Vec3 sum = {0};
    for (int corner = 0; corner < 8; corner++) {
        double share = 1;
        int index = 0;
        for (int axis = 2; axis >= 0; axis--) {
            int node = (int)at[axis] + (corner >> axis & 1);
            share *= 1 - fabs(at[axis] - node);
            index = index * field->size[axis] + node;
        }
        if (share > 0) sum = vec3_add_scaled(sum, field->vectors[index], share);
    }
    return sum;
}
