/* Building the ODE world, stepping it, and noticing when it has gone wrong. */
#include <stdio.h>
#include <stdlib.h>
#include <threads.h>

#include "base/memory.h"
#include "creature/rig.h"

#define JOINT_SOFTNESS 1e-8  /* ODE's CFM: keeps redundant constraints solvable */
#define SETTLING_DAMPING 4.0 /* 1/s */
#define DEEPEST_SINKING 0.08 /* m, of a corner */
#define ABSURD_SPEED 500.0   /* m/s or rad/s; ODE aborts on the NaN that would soon follow */

/* On land, under `auto`. The exact solver's time grows with the cube of the rows. */
enum { MOST_ROWS_SOLVED_EXACTLY = 36, ITERATIVE_TICKS = 60 };

/* ODE's notes, such as "LCP internal error", are about steps that it has recovered from. */
static void ignore_message(int number, const char *format, va_list arguments) {
    (void)number;
    (void)format;
    (void)arguments;
}

/* ODE ends the process when this returns. */
static PRINTF_LIKE(2, 0) void report_fault(int number, const char *format, va_list arguments) {
    fprintf(stderr, "bestiary: fault %d in the physics engine: ", number);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

static void start_ode(void) {
    dInitODE2(0);
    dSetMessageHandler(ignore_message);
    dSetErrorHandler(report_fault);
    dSetDebugHandler(report_fault);
}

static dMass mass_of(const Part *part) {
    dMass mass;
    dMatrix3 turn;
    dRfromQ(turn,
            (dQuaternion){part->rotation.w, part->rotation.x, part->rotation.y, part->rotation.z});
    dMassSetBoxTotal(&mass, part->mass, part->size.x, part->size.y, part->size.z);
    dMassRotate(&mass, turn);
    dMassTranslate(&mass, part->position.x, part->position.y, part->position.z);
    return mass;
}

static void create_bodies(World *world) {
    const Body *body = world->body;
    dMass masses[MAX_PARTS];
    int owners[MAX_PARTS] = {0};
    for (int p = 0; p < body->part_count; p++) {
        const Part *part = &body->parts[p];
        dMass mass = mass_of(part);
        if (p > 0 && part->freedoms == 0) {
            owners[p] = owners[part->parent];
            dMassAdd(&masses[owners[p]], &mass);
        } else {
            owners[p] = world->body_count++;
            masses[owners[p]] = mass;
        }
    }
    for (int b = 0; b < world->body_count; b++) {
        Vec3 centre = vec3_of(masses[b].c);
        dMassTranslate(&masses[b], -centre.x, -centre.y, -centre.z);
        world->bodies[b] = dBodyCreate(world->ode);
        dBodySetMass(world->bodies[b], &masses[b]);
        dBodySetPosition(world->bodies[b], centre.x, centre.y, centre.z);
    }
    for (int p = 0; p < body->part_count; p++) {
        const Part *part = &body->parts[p];
        Mount *mount = &world->mounts[p];
        mount->body = world->bodies[owners[p]];
        mount->offset = vec3_sub(part->position, vec3_of(dBodyGetPosition(mount->body)));
        mount->radius = vec3_length(part->size) / 2;
        for (int axis = 0; axis < 3; axis++)
            mount->axes[axis] = quat_rotate(part->rotation, vec3_axis(axis));
    }
}

/* False if the simulation has blown up. */
static bool read_parts(World *world) {
    Vec3 moment = {0};
    double motion = 0;
    for (int p = 0; p < world->body->part_count; p++) {
        const Mount *mount = &world->mounts[p];
        PartState *part = &world->state.parts[p];
        const dReal *turn = dBodyGetRotation(mount->body);
        Vec3 offset = rotate_by(turn, mount->offset);
        part->position = vec3_add(vec3_of(dBodyGetPosition(mount->body)), offset);
        for (int axis = 0; axis < 3; axis++) part->axes[axis] = rotate_by(turn, mount->axes[axis]);
        part->spin = vec3_of(dBodyGetAngularVel(mount->body));
        part->velocity =
            vec3_add(vec3_of(dBodyGetLinearVel(mount->body)), vec3_cross(part->spin, offset));
        moment = vec3_add_scaled(moment, part->position, world->body->parts[p].mass);
        motion += vec3_dot(part->velocity, part->velocity) + vec3_dot(part->spin, part->spin);
    }
    world->state.centre = vec3_scale(moment, 1 / world->body->mass);
    return motion < ABSURD_SPEED * ABSURD_SPEED;
}

World *world_create(const Body *body, const WorldSettings *settings, EffectorKind effector,
                    BestiaryMedium medium) {
    static once_flag started = ONCE_FLAG_INIT;
    call_once(&started, start_ode);
    World *world = NEW(World, 1);
    world->body = body;
    world->settings = *settings;
    world->effector = effector;
    world->medium = medium;
    world->dt = TICK / settings->substeps;
    world->ode = dWorldCreate();
    world->contacts = dJointGroupCreate(0);
    dWorldSetCFM(world->ode, JOINT_SOFTNESS);
    dWorldSetQuickStepNumIterations(world->ode, settings->iterations);
    create_bodies(world);
    joints_create(world);
    contacts_list_pairs(world);
    world_move(world, quat_about(vec3(0, 0, 1), radians(settings->heading)), (Vec3){0});
    return world;
}

void world_free(World *world) {
    if (!world) return;
    dJointGroupDestroy(world->contacts);
    dWorldDestroy(world->ode);
    free(world);
}

const WorldState *world_state(const World *world) {
    return &world->state;
}

static Quat rotation_of(dBodyID body) {
    const dReal *q = dBodyGetQuaternion(body);
    return (Quat){q[0], q[1], q[2], q[3]};
}

Quat world_part_rotation(const World *world, int part) {
    return quat_multiply(rotation_of(world->mounts[part].body), world->body->parts[part].rotation);
}

double world_lowest_point(const World *world) {
    double lowest = INFINITY;
    for (int p = 0; p < world->body->part_count; p++) {
        const PartState *part = &world->state.parts[p];
        double bottom = part->position.z - depth_of(part, world->body->parts[p].size);
        if (bottom < lowest) lowest = bottom;
    }
    return lowest;
}

void world_move(World *world, Quat turn, Vec3 shift) {
    for (int b = 0; b < world->body_count; b++) {
        dBodyID body = world->bodies[b];
        Vec3 at = vec3_add(quat_rotate(turn, vec3_of(dBodyGetPosition(body))), shift);
        Quat q = quat_multiply(turn, rotation_of(body));
        dBodySetPosition(body, at.x, at.y, at.z);
        dBodySetQuaternion(body, (dQuaternion){q.w, q.x, q.y, q.z});
    }
    read_parts(world);
    world->phase = PHASE_UNTANGLE; /* being moved is no effort */
    joints_read(world);
}

void world_set_velocity(World *world, Vec3 velocity) {
    for (int b = 0; b < world->body_count; b++) {
        dBodySetLinearVel(world->bodies[b], velocity.x, velocity.y, velocity.z);
        dBodySetAngularVel(world->bodies[b], 0, 0, 0);
    }
    read_parts(world);
}

static void damp(World *world, double kept) {
    for (int b = 0; b < world->body_count; b++) {
        dBodyID body = world->bodies[b];
        Vec3 velocity = vec3_scale(vec3_of(dBodyGetLinearVel(body)), kept);
        Vec3 spin = vec3_scale(vec3_of(dBodyGetAngularVel(body)), kept);
        dBodySetLinearVel(body, velocity.x, velocity.y, velocity.z);
        dBodySetAngularVel(body, spin.x, spin.y, spin.z);
    }
}

static bool is_underground(const World *world) {
    if (world->medium != BESTIARY_LAND || world->phase == PHASE_UNTANGLE) return false;
    return world_lowest_point(world) < -DEEPEST_SINKING;
}

/* The two solvers rest in slightly different poses, so a body that flips between them creeps. Once
 * the iterative one is needed, it stays for a while. */
static bool solves_exactly(World *world) {
    if (world->settings.solver != SOLVER_AUTO) return world->settings.solver == SOLVER_EXACT;
    if (world->medium == BESTIARY_LAND && world->rows > MOST_ROWS_SOLVED_EXACTLY)
        world->iterative_until = world->state.steps + ITERATIVE_TICKS * world->settings.substeps;
    return world->state.steps >= world->iterative_until;
}

static Status step(World *world, const double *commands) {
    world->rows = 0;
    contacts_create(world);
    joints_drive(world, commands);
    if (world->medium == BESTIARY_WATER && world->phase == PHASE_LIVE) water_resist(world);

    /* ODE has one generator for all worlds, and another world may be stepped in between. */
    dRandSetSeed(world->shuffle_seed);
    bool stepped = (solves_exactly(world) ? dWorldStep : dWorldQuickStep)(world->ode, world->dt);
    world->shuffle_seed = dRandGetSeed();
    dJointGroupEmpty(world->contacts);
    world->state.steps++;

    if (world->phase == PHASE_UNTANGLE) damp(world, 0);
    if (world->phase == PHASE_SETTLE) damp(world, 1 / (1 + SETTLING_DAMPING * world->dt));
    if (!stepped || !read_parts(world)) return STATUS_NOT_FINITE;
    if (!joints_read(world)) return STATUS_JOINT_OPENED;
    return is_underground(world) ? STATUS_UNDERGROUND : STATUS_OK;
}

Status world_tick(World *world, Phase phase, const double *commands) {
    world->phase = phase;
    dWorldSetGravity(world->ode, 0, 0, phase == PHASE_UNTANGLE ? 0 : -world->settings.gravity);
    Status status = STATUS_OK;
    for (int i = 0; i < world->settings.substeps && status == STATUS_OK; i++)
        status = step(world, commands);
    return status;
}
