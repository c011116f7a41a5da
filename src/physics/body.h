/* What the engines simulate: a tree of boxes and joints, given in its rest pose with the root at
 * the origin. A "freedom" is one degree of freedom of a joint. Angles are radians. */
#pragma once

#include "base/vector.h"
#include "genome/graph.h"

#define BODY_DENSITY 1000.0 /* kg/m^3 */

typedef struct {
    int node, parent, connection; /* as in the body's plan */
    /* An odd number of reflections lies above it. Its genome's y axis is then its own -y. */
    bool mirrored;
    Vec3 size;
    double mass;
    Vec3 position;
    Quat rotation;

    /* The joint to its parent. It turns about axes[0], then about axes[1] as that turn left it,
     * then about axes[2]; the three are perpendicular, and the first `freedoms` are free. */
    JointType joint;
    int freedoms; /* 0 for the root */
    Vec3 anchor, axes[MAX_FREEDOMS];
    double lower[MAX_FREEDOMS], upper[MAX_FREEDOMS];
    int first_freedom; /* the number of its first, among all of the body's */
    double max_torque; /* N m, for each degree of freedom */
} Part;

enum { MAX_BODY_FREEDOMS = MAX_PARTS * MAX_FREEDOMS };

typedef struct {
    int part_count, freedom_count;
    double mass;
    Part parts[MAX_PARTS]; /* parents before their children */
} Body;

/* The angle that an effector's output, from -1 to 1, asks of a degree of freedom. */
static inline double part_target(const Part *part, int freedom, double command) {
    return command * (command < 0 ? -part->lower[freedom] : part->upper[freedom]);
}
