#include "viewer/model/reel.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "viewer/model/extent.h"

enum { MOST_KEPT = 1 << 15, FEWEST_KEPT = 2 };
static const double TICK_SLACK = 1e-6; /* of a tick: a time this near to one is on it */

typedef struct {
    Still still;
    size_t size;
    max_align_t data[]; /* the shapes, then the channels */
} Kept;

struct Reel {
    ReelSource source;
    Trial *trial;
    Kept *ring[MOST_KEPT];
    int first, last;
    int end;     /* the trial's last tick; INT_MAX until it is seen */
    size_t size; /* of all that is kept */
    Extent largest;
    Buffer blended;
};

static void drop_oldest(Reel *reel) {
    Kept *oldest = reel->ring[reel->first++ % MOST_KEPT];
    reel->size -= oldest->size;
    free(oldest);
}

static void keep_frame(Reel *reel) {
    Frame frame;
    reel->trial->ops->observe(reel->trial, &frame);
    size_t shapes = (size_t)frame.shape_count * sizeof(Shape);
    size_t channels =
        frame.channels ? (size_t)reel->trial->stage.channel_count * sizeof(double) : 0;
    size_t size = sizeof(Kept) + shapes + channels;
    for (int count = reel->last - reel->first + 1; count >= FEWEST_KEPT; count--) {
        if (count < MOST_KEPT && reel->size + size <= reel->source.budget) break;
        drop_oldest(reel);
    }

    Kept *kept = memory_resize(NULL, 1, size);
    if (shapes) frame.shapes = memcpy(kept->data, frame.shapes, shapes);
    if (channels) frame.channels = memcpy((char *)kept->data + shapes, frame.channels, channels);
    kept->still = (Still){frame, extent_of_frame(&frame), speed_of_frame(&frame)};
    if (!frame.shape_count && reel->last >= reel->first)
        kept->still.extent = reel_still(reel, reel->last)->extent;
    kept->size = size;
    reel->ring[++reel->last % MOST_KEPT] = kept;
    reel->size += size;

    Extent extent = kept->still.extent, *largest = &reel->largest;
    largest->radius = fmax(largest->radius, extent.radius);
    largest->half_height = fmax(largest->half_height, extent.half_height);
    largest->centre.z = fmax(largest->centre.z, extent.centre.z + extent.half_height);
}

static void close_trial(Reel *reel) {
    while (reel->first <= reel->last) drop_oldest(reel);
    if (reel->trial) reel->trial->ops->close(reel->trial, NULL);
}

static bool open_trial(const ReelSource *source, Trial **trial, Error *error) {
    const Subject *subject = source->subject;
    if (source->role == ROLE_SUBJECT && !source->live)
        return subject_open_trial(subject, source->trial, trial, error);
    const Task *task = &subject->experiment->task;
    TrialRequest request = {.genome = source->role == ROLE_UNTUNED ? task->untuned
                                                                   : subject->individual.genome,
                            .trial_seed = subject->individual.trial_seed,
                            .index = source->trial,
                            .endless = source->live,
                            .recorded = source->role == ROLE_RECORDED};
    return task->type->open(task, &request, trial, error);
}

static bool rewind_reel(Reel *reel, Error *error) {
    Trial *trial = NULL;
    TRY(open_trial(&reel->source, &trial, error));
    close_trial(reel);
    reel->trial = trial;
    reel->first = 0;
    reel->last = -1;
    keep_frame(reel);
    return true;
}

bool reel_open(const ReelSource *source, Reel **reel, Error *error) {
    Reel *made = NEW(Reel, 1);
    made->source = *source;

    made->last = -1;
    made->end = INT_MAX;
    if (!rewind_reel(made, error)) {
        reel_free(made);
        return false;
    }
    *reel = made;
    return true;
}

void reel_free(Reel *reel) {
    if (!reel) return;
    close_trial(reel);

    buffer_free(&reel->blended);
    free(reel);
}

const Stage *reel_stage(const Reel *reel) {
    return &reel->trial->stage;
}

const Still *reel_still(const Reel *reel, int tick) {
    return &reel->ring[(int)clamp(tick, reel->first, reel->last) % MOST_KEPT]->still;
}

int reel_first(const Reel *reel) {
    return reel->first;
}

int reel_last(const Reel *reel) {
    return reel->last;
}

double reel_duration(const Reel *reel) {
    const Stage *stage = reel_stage(reel);
    if (reel->end < INT_MAX) return reel->end * stage->tick;
    return reel->source.live ? INFINITY : stage->duration;
}

static double ticks_at(const Reel *reel, double time) {
    double ticks = clamp(time / reel_stage(reel)->tick, 0, reel->end);
    return fabs(ticks - round(ticks)) < TICK_SLACK ? round(ticks) : ticks;
}

bool reel_holds(const Reel *reel, double time) {
    double ticks = ticks_at(reel, time);
    return (ticks >= reel->first || reel->source.live) && ticks <= reel->last;
}

bool reel_reach(Reel *reel, double time, double ahead, double deadline, Error *error) {
    double now = ticks_at(reel, time);
    if (now < reel->first && !reel->source.live) TRY(rewind_reel(reel, error));

    double wanted = ticks_at(reel, time + ahead);
    while (reel->last < wanted) {
        size_t room = reel->source.budget / reel->ring[reel->last % MOST_KEPT]->size;
        if (reel->last >= now + floor(fmin((double)room, MOST_KEPT) / 3)) break;
        if (!reel->trial->ops->step(reel->trial)) {
            reel->end = reel->last;
            break;
        }
        keep_frame(reel);
        if (clock_wall_seconds() > deadline) break;
    }
    return true;
}

static int compare_id(const void *id, const void *shape) {
    int32_t a = *(const int32_t *)id, b = ((const Shape *)shape)->id;
    return (a > b) - (a < b);
}

const Shape *frame_find(const Frame *frame, int32_t id) {
    if (!frame->shape_count) return NULL;
    int64_t guess = (int64_t)id - frame->shapes[0].id;
    if (guess >= 0 && guess < frame->shape_count && frame->shapes[guess].id == id)
        return &frame->shapes[guess];
    return bsearch(&id, frame->shapes, frame->shape_count, sizeof(Shape), compare_id);
}

static Quat blend_rotations(Quat a, Quat b, double share) {
    double to = copysign(share, a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z), from = 1 - share;
    Quat q = {a.w * from + b.w * to, a.x * from + b.x * to, a.y * from + b.y * to,
              a.z * from + b.z * to};
    double length = sqrt(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
    return (Quat){q.w / length, q.x / length, q.y / length, q.z / length};
}

Frame reel_sample(Reel *reel, double time) {
    double ticks = clamp(ticks_at(reel, time), reel->first, reel->last);
    double share = ticks - floor(ticks);
    Frame frame = reel_still(reel, (int)ticks)->frame;
    if (share == 0) return frame;

    const Frame *next = &reel_still(reel, (int)ticks + 1)->frame;
    buffer_truncate(&reel->blended, 0);
    for (int i = 0; i < frame.shape_count; i++) {
        Shape shape = frame.shapes[i];
        const Shape *later = frame_find(next, shape.id);
        if (later && shape_moved_smoothly(&shape, later, reel_stage(reel)->tick)) {
            shape.position = vec3_between(shape.position, later->position, share);
            shape.rotation = blend_rotations(shape.rotation, later->rotation, share);
        }
        buffer_append(&reel->blended, &shape, sizeof shape);
    }
    frame.shapes = (const Shape *)reel->blended.data;
    frame.time += share * (next->time - frame.time);
    return frame;
}

Extent reel_largest(const Reel *reel) {
    return reel->largest;
}

void reel_place_marker(Reel *reel, const Vec3 *position) {
    if (reel->trial->ops->place_marker) reel->trial->ops->place_marker(reel->trial, position);
}
