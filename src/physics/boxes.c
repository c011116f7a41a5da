#include "physics/boxes.h"

#include <ode/ode.h>

#include "base/memory.h"

/* ODE's matrices have rows of four numbers, and a frame's axes as their columns. */
static inline void matrix_from_axes(const Vec3 *axes, dMatrix3 matrix) {
    for (int column = 0; column < 3; column++) {
        matrix[column] = axes[column].x;
        matrix[4 + column] = axes[column].y;
        matrix[8 + column] = axes[column].z;
    }
    matrix[3] = matrix[7] = matrix[11] = 0;
}

Quat rotation_from_axes(const Vec3 axes[3]) {
    dMatrix3 matrix;
    dQuaternion q;
    matrix_from_axes(axes, matrix);
    dQfromR(q, matrix);
    return (Quat){q[0], q[1], q[2], q[3]};
}

typedef struct {
    dVector3 centre, edges;
    dMatrix3 turn;
} OdeBox;

static inline void set_box(OdeBox *box, const PartState *state, Vec3 size, bool far_half) {
    Vec3 centre = vec3_add_scaled(state->position, state->axes[0], far_half ? size.x / 4 : 0);
    box->centre[0] = centre.x;
    box->centre[1] = centre.y;
    box->centre[2] = centre.z;
    box->edges[0] = far_half ? size.x / 2 : size.x;
    box->edges[1] = size.y;
    box->edges[2] = size.z;
    matrix_from_axes(state->axes, box->turn);
}

/* Gives the number of points, at most `most`, and fills in the contact's normal and depth. */
static int find_points(const Body *body, int a, const PartState *first, int b,
                       const PartState *second, int most, dContactGeom *points,
                       BoxContact *contact) {
    OdeBox one, other;
    set_box(&one, first, body->parts[a].size, false);
    set_box(&other, second, body->parts[b].size, body->parts[b].parent == a);
    dVector3 normal = {0};
    int feature;
    int count = dBoxBox(one.centre, one.turn, one.edges, other.centre, other.turn, other.edges,
                        normal, &contact->depth, &feature, most, points, sizeof *points);
    contact->normal = vec3_of(normal);
    contact->count = 0;
    return count;
}

static void keep_point(BoxContact *contact, const dContactGeom *point) {
    contact->points[contact->count].position = vec3_of(point->pos);
    contact->points[contact->count++].depth = point->depth;
}

bool parts_collide(const Body *body, int a, const PartState *first, int b, const PartState *second,
                   BoxContact *contact) {
    Vec3 apart = vec3_sub(first->position, second->position);
    double reach = vec3_length(body->parts[a].size) / 2 + vec3_length(body->parts[b].size) / 2;
    if (vec3_dot(apart, apart) > reach * reach) return false;
    dContactGeom points[POINTS_PER_PAIR];
    int count = find_points(body, a, first, b, second, POINTS_PER_PAIR, points, contact);
    for (int i = 0; i < count; i++) keep_point(contact, &points[i]);
    return count > 0;
}

/* The centre of area of a flat polygon, as the mean of a fan of triangles. */
static Vec3 centroid(const dContactGeom *points, int count, Vec3 normal, double *area) {
    Vec3 first = vec3_of(points[0].pos), sum = {0};
    *area = 0;
    for (int i = 2; i < count; i++) {
        Vec3 a = vec3_sub(vec3_of(points[i - 1].pos), first);
        Vec3 b = vec3_sub(vec3_of(points[i].pos), first);
        double triangle = vec3_dot(vec3_cross(a, b), normal) / 2;
        sum = vec3_add_scaled(sum, vec3_add(a, b), triangle / 3);
        *area += triangle;
    }
    return *area == 0 ? first : vec3_add_scaled(first, sum, 1 / *area);
}

/* Keeps the deepest point, and the two that lie nearest to a third of a turn either way from it. */
static void keep_spread_points(BoxContact *contact, const dContactGeom *points, int count) {
    _Static_assert(POINTS_PER_PAIR == 3, "the points are a third of a turn apart");
    double area;
    Vec3 centre = centroid(points, count, contact->normal, &area), bearings[BOX_CORNERS];
    int deepest = 0;
    for (int i = 0; i < count; i++) {
        bearings[i] = vec3_unit(vec3_sub(vec3_of(points[i].pos), centre));
        if (points[i].depth > points[deepest].depth) deepest = i;
    }
    keep_point(contact, &points[deepest]);
    Vec3 aside = vec3_cross(contact->normal, bearings[deepest]);
    for (int side = -1, taken = deepest; side <= 1; side += 2) {
        Vec3 wanted = vec3_sub(vec3_scale(aside, side * sqrt(3)), bearings[deepest]);
        int best = -1;
        for (int i = 0; i < count; i++)
            if (i != deepest && i != taken &&
                (best < 0 || vec3_dot(bearings[i], wanted) > vec3_dot(bearings[best], wanted)))
                best = i;
        if (best >= 0) keep_point(contact, &points[taken = best]);
    }
}

bool parts_collide_portably(const Body *body, int a, const PartState *first, int b,
                            const PartState *second, BoxContact *contact) {
    dContactGeom points[BOX_CORNERS]; /* two rectangles overlap in at most an octagon */
    int count = find_points(body, a, first, b, second, COUNT_OF(points), points, contact);
    if (count > POINTS_PER_PAIR)
        keep_spread_points(contact, points, count);
    else
        for (int i = 0; i < count; i++) keep_point(contact, &points[i]);
    return count > 0;
}
