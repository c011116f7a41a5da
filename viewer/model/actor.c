#include "viewer/model/actor.h"

#include "viewer/model/extent.h"

/* All in seconds. */
static const double PREVIEW = 30;    /* of a creature's trial, run at once to see where it goes */
static const double SMOOTHING = 1.5; /* to each side of the present */
static const double SPEED_WINDOW = 0.5;

static const double LANE_GAP = 0.15; /* m */

/* Sizes are weighted means. The centre comes from a weighted straight line through the centres,
 * which unlike their mean does not lag where the future is unknown. */
static Extent smooth_extent(const Reel *reel, double now) {
    double span = fmax(SMOOTHING / reel_stage(reel)->tick, 2);
    int first = (int)fmax(ceil(now - span), reel_first(reel));
    int last = (int)fmin(now + span, reel_last(reel));
    double total = 0, lead = 0, spread = 0;
    Extent sum = {0};
    Vec3 drift = {0};
    for (int tick = first; tick <= last; tick++) {
        double offset = (tick - now) / span, weight = 1 + cos(M_PI * offset);
        Extent extent = reel_still(reel, tick)->extent;
        total += weight;
        lead += weight * offset;
        spread += weight * offset * offset;
        drift = vec3_add_scaled(drift, extent.centre, weight * offset);
        sum.centre = vec3_add_scaled(sum.centre, extent.centre, weight);
        sum.radius += weight * extent.radius;
        sum.half_height += weight * extent.half_height;
    }
    Extent mean = {vec3_scale(sum.centre, 1 / total), sum.radius / total, sum.half_height / total};
    if (last > first) {
        Vec3 slope = vec3_scale(vec3_add_scaled(drift, mean.centre, -lead),
                                1 / (spread - lead * lead / total));
        mean.centre = vec3_add_scaled(mean.centre, slope, -lead / total);
    }
    return mean;
}

/* How far the body ever gets from its smoothed centre. */
static Extent measure_sweep(const Reel *reel) {
    Extent sweep = {0};
    for (int tick = reel_first(reel); tick <= reel_last(reel); tick += 2) {
        Extent now = reel_still(reel, tick)->extent;
        Vec3 offset = vec3_sub(now.centre, smooth_extent(reel, tick).centre);
        sweep.radius = fmax(sweep.radius, now.radius + hypot(offset.x, offset.y));
        sweep.half_height = fmax(sweep.half_height, now.half_height + fabs(offset.z));
    }
    return sweep;
}

bool actor_open(Actor *actor, const ReelSource *source, Error *error) {
    *actor = (Actor){.turn = QUAT_IDENTITY, .role = source->role, .live = source->live};
    TRY(reel_open(source, &actor->reel, error));
    const Still *first = reel_still(actor->reel, 0);
    actor->start = first->extent.centre;
    actor->first_speed = first->speed;
    actor->first_heading = heading_of_frame(&first->frame);
    actor->first_spin = spin_of_frame(&first->frame, actor->start);
    if (medium_has_creatures(actor_medium(actor)) && !actor->live) {
        TRY(reel_reach(actor->reel, 0, PREVIEW, INFINITY, error));
        Vec3 end = reel_still(actor->reel, reel_last(actor->reel))->extent.centre;
        actor->journey = vec3_sub(end, actor->start);
        actor->sweep = measure_sweep(actor->reel);
    }
    actor->frame = reel_sample(actor->reel, 0);
    return true;
}

void actor_close(Actor *actor) {
    reel_free(actor->reel);
    actor->reel = NULL;
}

bool actor_seek(Actor *actor, double time, double deadline, Error *error) {
    TRY(reel_reach(actor->reel, time, actor->live ? 0 : SMOOTHING, deadline, error));
    actor->frame = reel_sample(actor->reel, time);
    return true;
}

static double ticks_on_show(const Actor *actor) {
    int first = reel_first(actor->reel);
    double since = actor->frame.time - reel_still(actor->reel, first)->frame.time;
    return first + since / reel_stage(actor->reel)->tick;
}

int actor_tick(const Actor *actor) {
    return (int)(ticks_on_show(actor) + 1e-6);
}

Extent actor_extent(const Actor *actor) {
    Extent extent = smooth_extent(actor->reel, ticks_on_show(actor)),
           largest = reel_largest(actor->reel);
    Medium medium = actor_medium(actor);
    if (medium_has_creatures(medium)) { /* a constant size, so that the picture does not breathe */
        extent.radius = fmax(largest.radius, actor->sweep.radius);
        extent.half_height = fmax(largest.half_height, actor->sweep.half_height);
    }
    if (medium == MEDIUM_LAND) extent.centre.z = extent.half_height = largest.centre.z / 2;
    if (medium == MEDIUM_PLANE) extent.half_height = 0;
    if (actor->turn.x != 0 || actor->turn.y != 0)
        extent.radius = extent.half_height = fmax(extent.radius, extent.half_height);
    extent.centre = actor_place(actor, extent.centre);
    return extent;
}

Vec3 actor_crown(const Actor *actor) {
    Extent extent = smooth_extent(actor->reel, ticks_on_show(actor));
    return vec3_add(actor_place(actor, extent.centre), vec3(0, 0, extent.half_height));
}

double actor_speed(const Actor *actor) {
    const Reel *reel = actor->reel;
    double tick = reel_stage(reel)->tick;
    int last = actor_tick(actor), first = (int)fmax(last - SPEED_WINDOW / tick, reel_first(reel));
    const Still *now = reel_still(reel, last);
    if (!medium_has_creatures(actor_medium(actor)) || first >= last) return now->speed;
    return bestiary_distance(now->extent.centre, reel_still(reel, first)->extent.centre) /
           ((last - first) * tick);
}

void actors_line_up(Actor *actors, int count) {
    /* In water the lanes climb, so that from the side no swimmer hides another. */
    Vec3 across = actor_medium(actors) == MEDIUM_LAND ? vec3(0, 1, 0) : vec3(0, 0.8, 0.6);
    double edge = 0;
    for (int i = 0; i < count; i++) {
        Actor *actor = &actors[i];
        Vec3 journey = actor->journey, start = actor->start;
        if (actor_medium(actor) == MEDIUM_LAND) journey.z = start.z = 0;
        actor->turn = quat_inverse(quat_facing(journey));
        double half_lane = actor_extent(actor).radius + LANE_GAP / 2;
        actor->shift =
            vec3_sub(vec3_scale(across, edge + half_lane), quat_rotate(actor->turn, start));
        edge += 2 * half_lane;
    }
}
