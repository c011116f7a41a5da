#include "creature/settle.h"

#define TOLERATED_OVERLAP 0.005 /* m */
#define DROP_HEIGHT 0.002       /* m */
#define TILT 2.0           /* degrees: a body balanced on an edge falls now, not in its trial */
#define RESTING_SPEED 0.01 /* m/s */

enum { UNTANGLE_TICKS = 20, SETTLE_TICKS = 360, REST_TICKS = 12 };

static Status untangle(World *world) {
    for (int tick = 0; world_deepest_overlap(world) > TOLERATED_OVERLAP; tick++)
        if (tick == UNTANGLE_TICKS || world_tick(world, PHASE_UNTANGLE, NULL) != STATUS_OK)
            return STATUS_OVERLAP;
    return STATUS_OK;
}

/* The farthest that the middle of any face has moved. */
static double movement(const Body *body, const WorldState *before, const WorldState *after) {
    double farthest = 0;
    for (int p = 0; p < body->part_count; p++) {
        const PartState *from = &before->parts[p], *to = &after->parts[p];
        double shift = vec3_length(vec3_sub(to->position, from->position));
        for (int axis = 0; axis < 3; axis++) {
            double turn = vec3_length(vec3_sub(to->axes[axis], from->axes[axis]));
            farthest = fmax(farthest, shift + turn * vec3_at(body->parts[p].size, axis) / 2);
        }
    }
    return farthest;
}

static Status lay_down(World *world, const Body *body, double heading) {
    Vec3 skew = quat_rotate(quat_about(vec3(0, 0, 1), radians(heading)), vec3(0.6, 0.8, 0));
    world_move(world, quat_about(skew, radians(TILT)), (Vec3){0});
    world_move(world, QUAT_IDENTITY, vec3(0, 0, DROP_HEIGHT - world_lowest_point(world)));
    for (int tick = 0; tick < SETTLE_TICKS; tick += REST_TICKS) {
        WorldState before = *world_state(world);
        for (int i = 0; i < REST_TICKS; i++) {
            Status status = world_tick(world, PHASE_SETTLE, NULL);
            if (status != STATUS_OK) return status;
        }
        if (movement(body, &before, world_state(world)) < RESTING_SPEED * REST_TICKS * TICK)
            return STATUS_OK;
    }
    return STATUS_UNSETTLED;
}

Status settle(World *world, const Body *body, const WorldSettings *settings,
              BestiaryMedium medium) {
    Status status = untangle(world);
    if (status == STATUS_OK && medium == BESTIARY_LAND)
        status = lay_down(world, body, settings->heading);
    if (status != STATUS_OK) return status;
    Vec3 centre = world_state(world)->centre;
    if (medium == BESTIARY_LAND) centre.z = 0;
    world_move(world, QUAT_IDENTITY, vec3_scale(centre, -1));
    world_set_velocity(world, (Vec3){0});
    return STATUS_OK;
}
