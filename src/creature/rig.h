/* The inside of a World, shared by the files that build and step it. */
#pragma once

#include <ode/ode.h>

#include "creature/world.h"

/* Parts that are rigidly joined share one ODE body, whose frame is the world's in the rest pose. */
typedef struct {
    dBodyID body;
    Vec3 offset, axes[3]; /* in that frame */
    double radius;        /* of a sphere that holds the part */
} Mount;

typedef struct {
    int part;
    dJointID muscle, stop;
    Vec3 anchor_in_parent, anchor_in_child; /* in the frames of their ODE bodies */
    Vec3 directions[MAX_FREEDOMS];          /* now: an angle changes with the spin along this */
    double gearing[MAX_FREEDOMS];           /* that spin, for each rad/s of the angle */
    dJointFeedback feedback;                /* the muscle's, from the last step */
    Vec3 torque;                            /* of raw effectors, on the child */
} Articulation;

typedef struct {
    uint8_t a, b;
    bool joined; /* b is a's child */
} Pair;

struct World {
    const Body *body;
    WorldSettings settings;
    EffectorKind effector;
    BestiaryMedium medium;
    int64_t iterative_until; /* the step at which `auto` may go back to the exact solver */
    int rows;                /* constraints in the coming step */
    double dt;
    double correction; /* the share of a joint's error that one step removes */
    double servo_rate; /* 1/s */

    dWorldID ode;
    dJointGroupID contacts;
    unsigned long shuffle_seed; /* the iterative solver's */
    Phase phase;

    Mount mounts[MAX_PARTS];
    dBodyID bodies[MAX_PARTS];
    int body_count;
    Articulation articulations[MAX_PARTS];
    int articulation_count;
    Pair pairs[MAX_PARTS * (MAX_PARTS - 1) / 2]; /* of parts in different ODE bodies */
    int pair_count;

    WorldState state;
};

/* The vector, given in an ODE body's frame, in the world. */
static inline Vec3 rotate_by(const dReal *matrix, Vec3 v) {
    return vec3(vec3_dot(vec3_of(matrix), v), vec3_dot(vec3_of(matrix + 4), v),
                vec3_dot(vec3_of(matrix + 8), v));
}

static inline Vec3 velocity_at(const PartState *part, Vec3 point) {
    return vec3_add(part->velocity, vec3_cross(part->spin, vec3_sub(point, part->position)));
}

/* How far a part reaches below its centre. */
static inline double depth_of(const PartState *state, Vec3 size) {
    return (fabs(state->axes[0].z) * size.x + fabs(state->axes[1].z) * size.y +
            fabs(state->axes[2].z) * size.z) /
           2;
}

/* joints.c */
void joints_create(World *world);
void joints_drive(World *world, const double *commands); /* before a step */
bool joints_read(World *world);                          /* after it; false if one has opened */

/* contacts.c */
void contacts_list_pairs(World *world);
void contacts_create(World *world);

/* water.c */
void water_resist(World *world);
