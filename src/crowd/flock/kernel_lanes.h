/* The kernels' code, compiled once for each width of vector; see crowd/lanes.h. */
#pragma once

#include "crowd/flock/kernels.h"
#include "crowd/lanes.h"

#define LEAST_SQUARE 1e-30F /* a vector that is shorter has no direction */
#define MOST_SQUARE 1e36F

typedef struct {
    Floats x, y, z;
} Vectors;

INLINED Vectors load_vectors(float from[3][BLOCK_SIZE], int lane) {
    return (Vectors){load(from[0] + lane), load(from[1] + lane), load(from[2] + lane)};
}

INLINED void store_vectors(float to[3][BLOCK_SIZE], int lane, Vectors v) {
    store(to[0] + lane, v.x);
    store(to[1] + lane, v.y);
    store(to[2] + lane, v.z);
}

INLINED Vectors load_columns(float *const from[3], int slot) {
    return (Vectors){load(from[0] + slot), load(from[1] + slot), load(from[2] + slot)};
}

INLINED void store_columns(float *const to[3], int slot, Vectors v) {
    store(to[0] + slot, v.x);
    store(to[1] + slot, v.y);
    store(to[2] + slot, v.z);
}

INLINED Floats load_quantity(Quantity quantity, int slot) {
    return quantity.column ? load(quantity.column + slot) : splat(quantity.shared);
}

INLINED Floats dot(Vectors a, Vectors b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINED Vectors scaled(Vectors v, Floats factor) {
    return (Vectors){v.x * factor, v.y * factor, v.z * factor};
}

INLINED Vectors added(Vectors a, Vectors b) {
    return (Vectors){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINED Vectors kept(Mask mask, Vectors v) {
    return (Vectors){keep(mask, v.x), keep(mask, v.y), keep(mask, v.z)};
}

INLINED Vectors unit(Vectors v) {
    Floats square = dot(v, v);
    return kept((square > LEAST_SQUARE) & (square < MOST_SQUARE), scaled(v, 1 / root(square)));
}

/* Takes out of `near` the lanes from which an obstacle hides the neighbour. */
INLINED Mask unhidden(Mask near, Vectors from, const Candidates *candidates, int slot) {
    Vec3 to = columns_get(candidates->group->position, slot);
    for (int i = 0; i < LANES; i++)
        if (near[i] && obstacles_hide(candidates->hiding, vec3(from.x[i], from.y[i], from.z[i]), to))
            near[i] = 0;
    return near;
}

/* `flat` and `hides` are constants at each call, so each gets a loop without what it does not need.
 * An agent does not see itself: at distance 0 the cosine is NaN, which fails every test. */
INLINED void sum_lanes(Block *block, int lane, const Candidates *candidates, bool flat,
                       bool hides) {
    float *const *position = candidates->group->position;
    float *const *velocity = candidates->group->velocity;
    const Vectors at = load_vectors(block->position, lane);
    const Vectors heading = load_vectors(block->heading, lane);
    Floats reach[RULE_COUNT], least[RULE_COUNT];
    for (int rule = 0; rule < RULE_COUNT; rule++) {
        Floats distance = load(block->distance[rule] + lane);
        bool applies = rule == RULE_SEPARATION || !candidates->separation_only;
        reach[rule] = applies ? distance * distance : splat(0);
        least[rule] = load(block->least_cosine[rule] + lane);
    }
    Vectors away = load_vectors(block->found.pull[RULE_SEPARATION], lane);
    Vectors along = load_vectors(block->found.pull[RULE_ALIGNMENT], lane);
    Vectors toward = load_vectors(block->found.pull[RULE_COHESION], lane);
    Mask aligned_with = {0}, on_the_spot = {0};

    for (int s = 0; s < candidates->span_count; s++)
        for (long j = candidates->spans[s].first, end = candidates->spans[s].end; j < end; j++) {
            Vectors d = {position[0][j] - at.x, position[1][j] - at.y, position[2][j] - at.z};
            Floats square = flat ? d.x * d.x + d.y * d.y : dot(d, d);
            Floats ahead = flat ? d.x * heading.x + d.y * heading.y : dot(d, heading);
            Floats inverse = 1 / square, cosine = ahead * magnitude(ahead) * inverse;
            Mask separates = (square < reach[0]) & (cosine >= least[0]);
            Mask aligns = (square < reach[1]) & (cosine >= least[1]);
            Mask coheres = (square < reach[2]) & (cosine >= least[2]);
            if (hides) {
                Mask seen = unhidden(separates | aligns | coheres, at, candidates, (int)j);
                separates &= seen;
                aligns &= seen;
                coheres &= seen;
            }
            on_the_spot -= (Mask)square == 0;
            aligned_with -= aligns;
            Floats push = keep(separates, inverse);
            away.x -= d.x * push;
            away.y -= d.y * push;
            along.x += keep(aligns, splat(velocity[0][j]));
            along.y += keep(aligns, splat(velocity[1][j]));
            toward.x += keep(coheres, d.x);
            toward.y += keep(coheres, d.y);
            if (flat) continue;
            away.z -= d.z * push;
            along.z += keep(aligns, splat(velocity[2][j]));
            toward.z += keep(coheres, d.z);
        }

    store_vectors(block->found.pull[RULE_SEPARATION], lane, away);
    store_vectors(block->found.pull[RULE_ALIGNMENT], lane, along);
    store_vectors(block->found.pull[RULE_COHESION], lane, toward);
    for (int i = 0; i < LANES; i++) {
        block->found.aligned_with[lane + i] += aligned_with[i];
        block->found.on_the_spot[lane + i] += on_the_spot[i];
    }
}

KERNEL static void sum_neighbours(Block *block, const Candidates *candidates) {
    for (int lane = 0; lane < block->count; lane += LANES) {
        if (candidates->hiding.count > 0)
            sum_lanes(block, lane, candidates, false, true);
        else if (candidates->flat)
            sum_lanes(block, lane, candidates, true, false);
        else
            sum_lanes(block, lane, candidates, false, false);
    }
}

/* Two agents that meet exactly head-on each turn to their right. */
INLINED Vectors with_sidestep(Vectors away, Vectors heading) {
    Mask upright = (heading.x == 0) & (heading.y == 0);
    Vectors right = unit((Vectors){choose(upright, heading.z, heading.y), -heading.x, splat(0)});
    return added(away, kept(dot(away, heading) < DEAD_ASTERN, right));
}

KERNEL static void weigh_rules(Block *block) {
    for (int lane = 0; lane < block->count; lane += LANES) {
        Mask count;
        memcpy(&count, block->found.aligned_with + lane, sizeof count);
        Vectors own = scaled(load_vectors(block->velocity, lane),
                             -__builtin_convertvector(count, Floats));
        Vectors pulls[RULE_COUNT] = {
            with_sidestep(unit(load_vectors(block->found.pull[RULE_SEPARATION], lane)),
                          load_vectors(block->heading, lane)),
            added(load_vectors(block->found.pull[RULE_ALIGNMENT], lane), own),
            load_vectors(block->found.pull[RULE_COHESION], lane)};
        Vectors total = {0};
        for (int rule = 0; rule < RULE_COUNT; rule++) {
            Vectors force = scaled(unit(pulls[rule]), load(block->weight[rule] + lane));
            store_vectors(block->found.pull[rule], lane, force);
            total = added(total, force);
        }
        store_vectors(block->total, lane, total);
    }
}

KERNEL static void move(Group *group, float tick) {
    for (int slot = 0; slot < group->count; slot += LANES) {
        Vectors force = load_columns(group->force, slot);
        Floats size = root(dot(force, force)), most = load_quantity(group->max_force, slot);
        Vectors change = scaled(force, choose(size > most, most / size, splat(1)) * tick);
        Vectors velocity = added(load_columns(group->velocity, slot), change);

        Floats square = dot(velocity, velocity), speed = root(square);
        Mask moving = square > LEAST_SQUARE;
        Vectors heading = added(kept(moving, scaled(velocity, 1 / speed)),
                                kept(~moving, load_columns(group->heading, slot)));
        Floats slowest = load_quantity(group->min_speed, slot);
        Floats fastest = load_quantity(group->max_speed, slot);
        speed = choose(speed < slowest, slowest, keep(moving, speed));
        velocity = scaled(heading, choose(speed > fastest, fastest, speed));

        store_columns(group->heading, slot, heading);
        store_columns(group->velocity, slot, velocity);
        store_columns(group->position, slot,
                      added(load_columns(group->position, slot), scaled(velocity, splat(tick))));
    }
}
