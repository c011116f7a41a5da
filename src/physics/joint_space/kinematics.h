/* From coordinates to parts: where each part is, and how it moves.
 *
 * Each freedom has a frame, which is its parent's frame turned by its angle about its axis. Axes
 * and anchors are given in the rest pose, where every frame is the world's. */
#pragma once

#include "physics/joint_space/arithmetic.h"
#include "physics/joint_space/state.h"

/* By their series, which are exact to single precision up to 70 degrees. They are asked only for
 * half of a joint's angle. */
INLINED void sine_and_cosine(Lanes x, Lanes *sine, Lanes *cosine) {
    Lanes x2 = x * x, x4 = x2 * x2;
    *sine =
        x * ((1 - x2 * (1.F / 6)) + x4 * ((1.F / 120 - x2 * (1.F / 5040)) + x4 * (1.F / 362880)));
    *cosine = (1 - x2 * 0.5F) +
              x4 * ((1.F / 24 - x2 * (1.F / 720)) + x4 * (1.F / 40320 - x2 * (1.F / 3628800)));
}

/* Walks down the tree. Anchors are from the root's centre. */
INLINED void find_frames(JointSpaceOccupant *self, Quad *turns, Quad *anchors) {
    Lanes sines[MAX_COORDINATE_BLOCKS], cosines[MAX_COORDINATE_BLOCKS];
    for (int b = 0; b < self->coordinate_blocks; b++)
        sine_and_cosine(self->coordinates[b].angle * 0.5F, &sines[b], &cosines[b]);
    const float *sine = (const float *)sines, *cosine = (const float *)cosines;
    turns[ROOT_FRAME] = self->turn;
    anchors[ROOT_FRAME] = (Quad){0};
    for (int j = ROOT_COORDINATES; j < self->coordinate_count; j++) {
        int parent = self->parent_frame[j];
        Quad own = self->rest_axes[j] * sine[j] + (Quad){0, 0, 0, 1} * cosine[j];
        turns[j] = quad_multiply(turns[parent], own);
        anchors[j] = anchors[parent] + quad_rotate(turns[parent], self->rest_offsets[j]);
    }
    /* A ball joint's outer two muscles each pull square to the other two axes. Only the cosine of
     * the middle angle of that pull acts about their own. */
    for (int i = 0; i < self->ball_count; i++) {
        unsigned first = self->balls[i], last = first + 2;
        float upright = 1 - 2 * sine[first + 1] * sine[first + 1];
        self->coordinates[first / LANE_COUNT].gearing[first % LANE_COUNT] = upright;
        self->coordinates[last / LANE_COUNT].gearing[last % LANE_COUNT] = upright;
    }
}

/* The axes of the turn b followed by the turn a, each a quaternion (x, y, z, w). */
INLINED void axes_of_turns(const Lanes a[4], const Lanes b[4], Lanes3 *axes) {
    Lanes x = (a[3] * b[0] + a[0] * b[3]) + (a[1] * b[2] - a[2] * b[1]);
    Lanes y = (a[3] * b[1] + a[1] * b[3]) + (a[2] * b[0] - a[0] * b[2]);
    Lanes z = (a[3] * b[2] + a[2] * b[3]) + (a[0] * b[1] - a[1] * b[0]);
    Lanes w = (a[3] * b[3] - a[0] * b[0]) - (a[1] * b[1] + a[2] * b[2]);
    Lanes x2 = x + x, y2 = y + y, z2 = z + z;
    axes[0] = (Lanes3){1 - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2};
    axes[1] = (Lanes3){x * y2 - w * z2, 1 - (x * x2 + z * z2), y * z2 + w * x2};
    axes[2] = (Lanes3){x * z2 + w * y2, y * z2 - w * x2, 1 - (x * x2 + y * y2)};
}

/* The eight corners of one part, in the order of part_corner. */
INLINED Lanes3 corners_of(const PartBlock *block, int lane) {
    const Lanes3 sides = {
        {-1, 1, -1, 1, -1, 1, -1, 1}, {-1, -1, 1, 1, -1, -1, 1, 1}, {-1, -1, -1, -1, 1, 1, 1, 1}};
    Lanes3 axes[3] = {spread3(&block->axes[0], lane), spread3(&block->axes[1], lane),
                      spread3(&block->axes[2], lane)};
    return add3(spread3(&block->position, lane),
                from_axes(axes, multiply3(sides, spread3(&block->half, lane))));
}

INLINED void find_clearances(JointSpaceOccupant *self) {
    const Ground *ground = self->common.world->ground;
    Lanes least = all_lanes(INFINITY);
    for (int b = 0; b < self->part_blocks; b++) {
        PartBlock *block = &self->parts[b];
        Lanes3 upward = {block->axes[0].z, block->axes[1].z, block->axes[2].z};
        Lanes bottom = (float)self->common.state.centre.z +
                       (block->position.z - dot3(absolute3(upward), block->half));
        block->clearance = select_lanes(block->is_part, bottom, all_lanes(INFINITY));
        if (ground && !ground_is_level(ground)) {
            EACH_BIT(lane, mask_bits(block->is_part)) {
                int part = b * LANE_COUNT + (int)lane;
                PartState state = occupant_part(&self->common, part);
                block->clearance[lane] =
                    (float)part_clearance(&state, self->common.body->parts[part].size, ground);
            }
        }
        least = lesser(least, block->clearance);
    }
    self->common.state.lowest = least_lane(least);
}

OUT_OF_LINE void place(JointSpaceOccupant *self) {
    Quad turns[MAX_COORDINATES], anchors[MAX_COORDINATES];
    find_frames(self, turns, anchors);

    Lanes turn[4], anchor[4];
    Lanes3 moment = {0};
    for (int b = 0; b < self->part_blocks; b++) {
        PartBlock *block = &self->parts[b];
        gather_quads(turns, block->frame, turn);
        gather_quads(anchors, block->frame, anchor);
        axes_of_turns(turn, block->rest_turn, block->axes);
        block->position =
            add3((Lanes3){anchor[0], anchor[1], anchor[2]}, from_axes(block->axes, block->arm));
        moment = add3(moment, scale3(block->position, block->mass));
    }
    Lanes3 centre = all_lanes3(sum_lanes3(moment) * (1 / self->mass));
    for (int b = 0; b < self->part_blocks; b++)
        self->parts[b].position = sub3(self->parts[b].position, centre);

    /* A spin a about an axis through p moves the origin at p x a. */
    for (int b = 0; b < self->coordinate_blocks; b++) {
        CoordinateBlock *block = &self->coordinates[b];
        gather_quads(turns, block->frame, turn);
        gather_quads(anchors, block->frame, anchor);
        Lanes3 about = {turn[0], turn[1], turn[2]};
        Lanes3 twice = cross3(about, add3(block->rest_axis, block->rest_axis));
        Lanes3 axis = add3(add3(block->rest_axis, scale3(twice, turn[3])), cross3(about, twice));
        Lanes3 motion = cross3(sub3((Lanes3){anchor[0], anchor[1], anchor[2]}, centre), axis);
        block->spin = b ? axis : add3(axis, (Lanes3){{1}, {0, 1}, {0, 0, 1}});
        block->velocity =
            b ? motion : add3(motion, (Lanes3){{0, 0, 0, 1}, {0, 0, 0, 0, 1}, {0, 0, 0, 0, 0, 1}});
    }
    find_clearances(self);
}

/* Each part's motion is the sum of S x over the coordinates that move it. */
OUT_OF_LINE void find_velocities(JointSpaceOccupant *self) {
    Lanes3 spins[MAX_COORDINATE_BLOCKS], velocities[MAX_COORDINATE_BLOCKS];
    for (int b = 0; b < self->coordinate_blocks; b++) {
        const CoordinateBlock *block = &self->coordinates[b];
        spins[b] = scale3(block->spin, block->rate);
        velocities[b] = scale3(block->velocity, block->rate);
    }
    const Lanes *root = &self->coordinates[0].rate;
    for (int b = 0; b < self->part_blocks; b++) {
        Lanes3 spin = {all_lanes((*root)[0]), all_lanes((*root)[1]), all_lanes((*root)[2])};
        Lanes3 velocity = {all_lanes((*root)[3]), all_lanes((*root)[4]), all_lanes((*root)[5])};
        for (unsigned j = ROOT_COORDINATES; j < (unsigned)self->coordinate_count; j++) {
            LaneMask moved = self->moved[j * self->part_blocks + b];
            spin = add3(spin, masked3(moved, spread3(&spins[j / LANE_COUNT], j % LANE_COUNT)));
            velocity = add3(velocity,
                            masked3(moved, spread3(&velocities[j / LANE_COUNT], j % LANE_COUNT)));
        }
        PartBlock *block = &self->parts[b];
        block->spin = spin;
        block->velocity = add3(velocity, cross3(spin, block->position));
    }
}
