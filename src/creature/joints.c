/* Joints, their limits and their muscles.
 *
 * A limit is a constraint of its own that allows only the speed which reaches it by the end of the
 * step. ODE's built-in stops act after the overshoot, which is a bounce that grows with the step,
 * and a motor that pulls away from one of them gains energy from nowhere. */
#include "creature/rig.h"

#define WIDEST_OPENING 0.03  /* m */
#define CORRECTION_TIME 0.03 /* s in which a joint's error fades, at any step */
#define STOP_MARGIN 2.0      /* rad/s that a joint may gain within one step, unforeseen */
#define EASY_LOAD 0.7        /* of a muscle's greatest torque */

enum { RIGID_ROWS = 6 }; /* a pivot's and its motor's together */

static dJointID create_motor(World *world, dBodyID child, dBodyID parent) {
    dJointID motor = dJointCreateAMotor(world->ode, NULL);
    dJointAttach(motor, child, parent);
    dJointSetAMotorMode(motor, dAMotorUser);
    return motor;
}

static void create_pivot(World *world, const Part *part, dBodyID child, dBodyID parent) {
    Vec3 at = part->anchor, first = part->axes[0], second = part->axes[1];
    dJointID pivot = part->freedoms == 1   ? dJointCreateHinge(world->ode, NULL)
                     : part->freedoms == 2 ? dJointCreateUniversal(world->ode, NULL)
                                           : dJointCreateBall(world->ode, NULL);
    dJointAttach(pivot, parent, child);
    if (part->freedoms == 1) {
        dJointSetHingeAnchor(pivot, at.x, at.y, at.z);
        dJointSetHingeAxis(pivot, first.x, first.y, first.z);
    } else if (part->freedoms == 2) {
        dJointSetUniversalAnchor(pivot, at.x, at.y, at.z);
        /* Setting one axis needs the other to lie off it, whatever ODE's default for that is. */
        Vec3 aside = vec3_add(vec3_add_scaled(first, second, M_SQRT2), part->axes[2]);
        dJointSetUniversalAxis1(pivot, aside.x, aside.y, aside.z);
        dJointSetUniversalAxis2(pivot, second.x, second.y, second.z);
        dJointSetUniversalAxis1(pivot, first.x, first.y, first.z);
    } else {
        dJointSetBallAnchor(pivot, at.x, at.y, at.z);
    }
}

void joints_create(World *world) {
    world->correction = world->dt / (world->dt + CORRECTION_TIME);
    dWorldSetERP(world->ode, world->correction);
    /* Closes as much of the gap in one step as the continuous servo would. */
    world->servo_rate = -expm1(-SERVO_GAIN * world->dt) / world->dt;

    for (int p = 1; p < world->body->part_count; p++) {
        const Part *part = &world->body->parts[p];
        if (part->freedoms == 0) continue;
        dBodyID child = world->mounts[p].body, parent = world->mounts[part->parent].body;
        create_pivot(world, part, child, parent);
        Articulation *joint = &world->articulations[world->articulation_count++];
        joint->part = p;
        joint->anchor_in_parent = vec3_sub(part->anchor, vec3_of(dBodyGetPosition(parent)));
        joint->anchor_in_child = vec3_sub(part->anchor, vec3_of(dBodyGetPosition(child)));
        joint->muscle = create_motor(world, child, parent);
        joint->stop = create_motor(world, child, parent);
        dJointSetFeedback(joint->muscle, &joint->feedback);
        dJointSetAMotorNumAxes(joint->muscle, part->freedoms);
        for (int i = 0; i < MAX_FREEDOMS; i++) {
            dJointSetAMotorParam(joint->stop, dParamLoStop + dParamGroup * i, -1);
            dJointSetAMotorParam(joint->stop, dParamHiStop + dParamGroup * i, 1);
        }
    }
}

static void aim(dJointID motor, int axis, Vec3 direction) {
    dJointSetAMotorAxis(motor, axis, 0, direction.x, direction.y, direction.z);
}

static Vec3 relative_spin(const World *world, const Articulation *joint) {
    const PartState *parts = world->state.parts;
    return vec3_sub(parts[joint->part].spin, parts[world->body->parts[joint->part].parent].spin);
}

/* The stop's own angle is set 1 rad past its limit of 1 rad, so ODE then allows a speed of
 * -ERP / dt toward it. A negative ERP is thus the angle that is still free. */
static void hold_limits(World *world, Articulation *joint, bool servo) {
    const Part *part = &world->body->parts[joint->part];
    /* A servo with strength to spare keeps the joint inside its limits by itself. */
    bool at_ease = servo && vec3_length(vec3_of(joint->feedback.t1)) < EASY_LOAD * part->max_torque;
    Vec3 spin = relative_spin(world, joint);
    int rows = 0;
    for (int i = 0; i < part->freedoms; i++) {
        double angle = world->state.angles[part->first_freedom + i];
        double rate = vec3_dot(spin, joint->directions[i]) / joint->gearing[i];
        double side = angle + rate * world->dt > (part->lower[i] + part->upper[i]) / 2 ? 1 : -1;
        double gap = side > 0 ? part->upper[i] - angle : angle - part->lower[i];
        if (gap > 0 && (at_ease || gap > (side * rate + STOP_MARGIN) * world->dt)) continue;
        dJointSetAMotorNumAxes(joint->stop, rows + 1);
        aim(joint->stop, rows, joint->directions[i]);
        dJointSetAMotorAngle(joint->stop, rows, 2 * side);
        dJointSetAMotorParam(joint->stop, dParamStopERP + dParamGroup * rows,
                             -gap * joint->gearing[i] * (gap < 0 ? world->correction : 1));
        rows++;
    }
    world->rows += rows;
    (rows ? dJointEnable : dJointDisable)(joint->stop);
}

static void drive_motor(World *world, Articulation *joint, const double *commands) {
    const Part *part = &world->body->parts[joint->part];
    for (int i = 0; i < part->freedoms; i++) {
        int freedom = part->first_freedom + i;
        double gap = part_target(part, i, commands[freedom]) - world->state.angles[freedom];
        double speed = clamp(world->servo_rate * gap, -SERVO_TOP_SPEED, SERVO_TOP_SPEED);
        aim(joint->muscle, i, joint->directions[i]);
        dJointSetAMotorParam(joint->muscle, dParamVel + dParamGroup * i, speed * joint->gearing[i]);
        dJointSetAMotorParam(joint->muscle, dParamFMax + dParamGroup * i, part->max_torque);
    }
}

static void apply_torque(World *world, Articulation *joint, const double *commands) {
    const Part *part = &world->body->parts[joint->part];
    Vec3 torque = {0};
    for (int i = 0; i < part->freedoms; i++)
        torque = vec3_add_scaled(torque, joint->directions[i],
                                 commands[part->first_freedom + i] * part->max_torque);
    dBodyAddTorque(world->mounts[joint->part].body, torque.x, torque.y, torque.z);
    dBodyAddTorque(world->mounts[part->parent].body, -torque.x, -torque.y, -torque.z);
    joint->torque = torque;
}

void joints_drive(World *world, const double *commands) {
    bool live = world->phase == PHASE_LIVE, servo = live && world->effector == EFFECTOR_MOTOR;
    for (int i = 0; i < world->articulation_count; i++) {
        Articulation *joint = &world->articulations[i];
        hold_limits(world, joint, servo);
        world->rows += RIGID_ROWS - (servo ? 0 : world->body->parts[joint->part].freedoms);
        (servo ? dJointEnable : dJointDisable)(joint->muscle);
        if (live) (servo ? drive_motor : apply_torque)(world, joint, commands);
    }
}

/* The angles are those of three turns in a row, about the joint's three axes. */
static void read_angles(const Part *part, const dReal *parent, const dReal *child,
                        Articulation *joint, double *angles) {
    Vec3 fixed[3], moving[3];
    for (int i = 0; i < 3; i++) {
        fixed[i] = rotate_by(parent, part->axes[i]);
        moving[i] = rotate_by(child, part->axes[i]);
        joint->gearing[i] = 1;
    }
    Vec3 middle = moving[1];
    if (part->freedoms == 3) middle = vec3_unit(vec3_cross(moving[2], fixed[0]));
    Vec3 across = vec3_cross(fixed[0], middle);
    angles[0] = atan2(vec3_dot(middle, fixed[2]), vec3_dot(middle, fixed[1]));
    joint->directions[0] = fixed[0];
    if (part->freedoms == 1) return;

    double upright = vec3_dot(moving[2], across);
    angles[1] = atan2(vec3_dot(moving[2], fixed[0]), upright);
    joint->directions[1] = middle;
    if (part->freedoms == 2) return;

    angles[2] = atan2(vec3_dot(moving[0], middle), vec3_dot(moving[1], middle));
    joint->directions[0] = vec3_cross(middle, moving[2]);
    joint->directions[2] = across;
    joint->gearing[0] = joint->gearing[2] = upright;
}

bool joints_read(World *world) {
    bool closed = true;
    for (int i = 0; i < world->articulation_count; i++) {
        Articulation *joint = &world->articulations[i];
        const Part *part = &world->body->parts[joint->part];
        dBodyID child = world->mounts[joint->part].body, parent = world->mounts[part->parent].body;
        const dReal *child_turn = dBodyGetRotation(child), *parent_turn = dBodyGetRotation(parent);
        read_angles(part, parent_turn, child_turn, joint,
                    &world->state.angles[part->first_freedom]);

        Vec3 torque =
            world->effector == EFFECTOR_MOTOR ? vec3_of(joint->feedback.t1) : joint->torque;
        if (world->phase == PHASE_LIVE)
            world->state.effort += fabs(vec3_dot(torque, relative_spin(world, joint))) * world->dt;

        Vec3 opening = vec3_sub(vec3_add(vec3_of(dBodyGetPosition(child)),
                                         rotate_by(child_turn, joint->anchor_in_child)),
                                vec3_add(vec3_of(dBodyGetPosition(parent)),
                                         rotate_by(parent_turn, joint->anchor_in_parent)));
        closed = closed && vec3_dot(opening, opening) <= WIDEST_OPENING * WIDEST_OPENING &&
                 joint->gearing[0] > 0;
    }
    return closed;
}
