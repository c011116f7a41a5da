/* Contacts with the ground and between parts. Each is a spring and a damper in proportion to the
 * body's mass, so that the ground is the same ground at any step. */
#include "creature/rig.h"

#define FLESH_FIRMNESS 10.0  /* contacts between parts, as a multiple of the ground's */
#define TOUCH 0.001          /* m: a smaller gap counts as touching */
#define UNFORESEEN_SPEED 0.3 /* m/s that a corner may gain toward the ground within a step */
#define CREEP 1e-3           /* m/s: a slower slip has no direction to speak of */

enum { POINTS_PER_PAIR = 3, CORNERS = 8 };

void contacts_list_pairs(World *world) {
    for (int b = 1; b < world->body->part_count; b++)
        for (int a = 0; a < b; a++)
            if (world->mounts[a].body != world->mounts[b].body)
                world->pairs[world->pair_count++] =
                    (Pair){(uint8_t)a, (uint8_t)b, world->body->parts[b].parent == a};
}

/* The spring acts at the middle of the step. At its end, it would damp more at a coarser step. */
static dSurfaceParameters spring(const World *world, double firmness) {
    double stiffness = GROUND_STIFFNESS * world->dt, resistance = stiffness / 2 + GROUND_DAMPING;
    return (dSurfaceParameters){.mode = dContactSoftERP | dContactSoftCFM,
                                .soft_erp = stiffness / resistance,
                                .soft_cfm = 1 / (resistance * world->body->mass * firmness)};
}

static void store(dReal *to, Vec3 v) {
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
}

/* Marks the face that looks most nearly along `outward`. */
static void mark_face(PartState *part, Vec3 outward) {
    int face = 0;
    double best = -1;
    for (int axis = 0; axis < 3; axis++) {
        double along = vec3_dot(part->axes[axis], outward);
        if (fabs(along) <= best) continue;
        best = fabs(along);
        face = 2 * axis + (along < 0);
    }
    part->contacts |= 1U << face;
}

/* ODE's friction is a pyramid, which grips better along its diagonals. Lining it up with the slip,
 * or else with the part, makes every compass heading alike. */
static Vec3 friction_direction(const PartState *part, Vec3 velocity) {
    Vec3 slip = vec3(velocity.x, velocity.y, 0);
    if (vec3_dot(slip, slip) > CREEP * CREEP) return vec3_unit(slip);
    Vec3 axis = part->axes[fabs(part->axes[0].z) > M_SQRT1_2];
    return vec3_unit(vec3(axis.x, axis.y, 0));
}

/* A corner that is about to land gets its contact a step early, with leave to close the gap. Found
 * only afterwards, it would start deep in the spring, and be thrown out with energy it never had.
 */
static void touch_corner(World *world, int index, Vec3 corner) {
    PartState *part = &world->state.parts[index];
    Vec3 velocity = velocity_at(part, corner);
    if (corner.z > (fmax(0, -velocity.z) + UNFORESEEN_SPEED) * world->dt) return;
    dContact contact = {.surface = spring(world, 1)};
    contact.surface.mode |= dContactMotionN | dContactApprox1 | dContactFDir1;
    contact.surface.mu = world->phase == PHASE_LIVE ? world->settings.friction : 0;
    contact.surface.motionN = -fmax(0, corner.z) / world->dt;
    contact.geom.depth = fmax(0, -corner.z);
    contact.geom.normal[2] = 1;
    store(contact.geom.pos, corner);
    store(contact.fdir1, friction_direction(part, velocity));
    dJointAttach(dJointCreateContact(world->ode, world->contacts, &contact),
                 world->mounts[index].body, NULL);
    world->rows += contact.surface.mu > 0 ? 3 : 1;
    part->on_ground = part->on_ground || corner.z < TOUCH;
}

static void touch_ground(World *world, int index) {
    PartState *part = &world->state.parts[index];
    Vec3 size = world->body->parts[index].size;
    double fastest = fabs(part->velocity.z) + vec3_length(part->spin) * world->mounts[index].radius;
    double reach = (fastest + UNFORESEEN_SPEED) * world->dt;
    if (part->position.z - depth_of(part, size) > reach) return;
    for (int corner = 0; corner < CORNERS; corner++) {
        Vec3 point = part->position;
        for (int axis = 0; axis < 3; axis++)
            point = vec3_add_scaled(point, part->axes[axis],
                                    vec3_at(size, axis) * (corner >> axis & 1 ? 0.5 : -0.5));
        if (point.z <= reach) touch_corner(world, index, point);
    }
    if (part->on_ground) mark_face(part, vec3(0, 0, -1));
}

typedef struct {
    dVector3 centre, edges;
    dMatrix3 turn;
} Box;

/* Against its own parent, only the far half of a part counts. It may then overlap at the joint,
 * but cannot swing through. */
static Box box_of(const World *world, int index, bool far_half) {
    const PartState *part = &world->state.parts[index];
    Vec3 size = world->body->parts[index].size;
    Box box = {0};
    store(box.centre, vec3_add_scaled(part->position, part->axes[0], far_half ? size.x / 4 : 0));
    store(box.edges, vec3(far_half ? size.x / 2 : size.x, size.y, size.z));
    for (int row = 0; row < 3; row++)
        store(box.turn + 4 * row, vec3(vec3_at(part->axes[0], row), vec3_at(part->axes[1], row),
                                       vec3_at(part->axes[2], row)));
    return box;
}

typedef struct {
    int count;
    dVector3 normal; /* from a to b */
    dReal depth;
    dContactGeom points[POINTS_PER_PAIR];
} Overlap;

static bool find_overlap(const World *world, Pair pair, Overlap *overlap) {
    Vec3 apart = vec3_sub(world->state.parts[pair.a].position, world->state.parts[pair.b].position);
    double reach = world->mounts[pair.a].radius + world->mounts[pair.b].radius;
    if (vec3_dot(apart, apart) > reach * reach) return false;
    Box a = box_of(world, pair.a, false), b = box_of(world, pair.b, pair.joined);
    int feature;
    overlap->count =
        dBoxBox(a.centre, a.turn, a.edges, b.centre, b.turn, b.edges, overlap->normal,
                &overlap->depth, &feature, POINTS_PER_PAIR, overlap->points, sizeof(dContactGeom));
    return overlap->count > 0;
}

/* Parts slide on each other without friction. */
static void touch_parts(World *world, Pair pair) {
    Overlap overlap;
    if (!find_overlap(world, pair, &overlap)) return;
    Vec3 normal = vec3_of(overlap.normal);
    for (int i = 0; i < overlap.count; i++) {
        dContact contact = {.surface = spring(world, FLESH_FIRMNESS)};
        store(contact.geom.pos, vec3_of(overlap.points[i].pos));
        store(contact.geom.normal, normal);
        contact.geom.depth = overlap.points[i].depth;
        dJointAttach(dJointCreateContact(world->ode, world->contacts, &contact),
                     world->mounts[pair.b].body, world->mounts[pair.a].body);
    }
    world->rows += overlap.count;
    mark_face(&world->state.parts[pair.a], normal);
    mark_face(&world->state.parts[pair.b], vec3_scale(normal, -1));
}

void contacts_create(World *world) {
    bool grounded = world->medium == BESTIARY_LAND && world->phase != PHASE_UNTANGLE;
    for (int i = 0; i < world->body->part_count; i++) {
        world->state.parts[i].contacts = 0;
        world->state.parts[i].on_ground = false;
        if (grounded) touch_ground(world, i);
    }
    for (int i = 0; i < world->pair_count; i++) touch_parts(world, world->pairs[i]);
}

double world_deepest_overlap(const World *world) {
    double deepest = 0;
    for (int b = 1; b < world->body->part_count; b++) {
        for (int a = 0; a < b; a++) {
            Pair pair = {(uint8_t)a, (uint8_t)b, world->body->parts[b].parent == a};
            Overlap overlap;
            if (find_overlap(world, pair, &overlap)) deepest = fmax(deepest, overlap.depth);
        }
    }
    return deepest;
}
