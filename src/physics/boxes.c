#include "physics/boxes.h"

#include <ode/ode.h>

/* ODE's matrices have rows of four numbers, and a frame's axes as their columns. */
static void matrix_from_axes(const Vec3 *axes, dMatrix3 matrix) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            matrix[4 * row + column] = vec3_at(axes[column], row);
        matrix[4 * row + 3] = 0;
    }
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

static OdeBox box_of(const PartState *state, Vec3 size, bool far_half) {
    Vec3 centre = vec3_add_scaled(state->position, state->axes[0], far_half ? size.x / 4 : 0);
    OdeBox box = {.centre = {centre.x, centre.y, centre.z},
                  .edges = {far_half ? size.x / 2 : size.x, size.y, size.z}};
    matrix_from_axes(state->axes, box.turn);
    return box;
}

bool parts_collide(const Body *body, const PartState *states, int a, int b, BoxContact *contact) {
    Vec3 size_a = body->parts[a].size, size_b = body->parts[b].size;
    Vec3 apart = vec3_sub(states[a].position, states[b].position);
    double reach = vec3_length(size_a) / 2 + vec3_length(size_b) / 2;
    if (vec3_dot(apart, apart) > reach * reach) return false;

    OdeBox first = box_of(&states[a], size_a, false);
    OdeBox second = box_of(&states[b], size_b, body->parts[b].parent == a);
    dContactGeom points[POINTS_PER_PAIR];
    dVector3 normal;
    int feature;
    contact->count =
        dBoxBox(first.centre, first.turn, first.edges, second.centre, second.turn, second.edges,
                normal, &contact->depth, &feature, POINTS_PER_PAIR, points, sizeof *points);
    if (contact->count == 0) return false;
    contact->normal = vec3_of(normal);
    for (int i = 0; i < contact->count; i++) {
        contact->points[i].position = vec3_of(points[i].pos);
        contact->points[i].depth = points[i].depth;
    }
    return true;
}
