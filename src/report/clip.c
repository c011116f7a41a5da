/* A frame is a count and then its shapes in order of id. A shape is a tag (the gap from the id
 * before, its state, and whether it is new), then for a new one its form, group and size, then its
 * pose in whole steps. Each number of a pose is stored as its distance from a straight line through
 * the two frames before, which mostly fits in a byte. */
#include "report/clip.h"

#include <string.h>

#include "report/dossier.h"

enum { FORM_MARKER = FORM_PERSON + 1, MOST_NUMBERS = 7, MOST_SHAPES = 2500, MOST_GROUP_NAMES = 24 };
enum { TURN_STEPS = 256, QUATERNION_STEPS = 512, STEPS_PER_BOID = 16, TYPICAL_SHAPE_BYTES = 8 };
static const double shortest_wanted = 8; /* s: a crowd is thinned until this much of it fits */
static const double largest_steps = 1e14;

static const struct {
    const char *name;
    double rate; /* frames a second */
    double step; /* m; 0 to go by the size of the agents */
    double work; /* of one shape for one tick */
} media[] = {[MEDIUM_LAND] = {"land", 30, 0.002, 8},
             [MEDIUM_WATER] = {"water", 30, 0.002, 8},
             [MEDIUM_AIR] = {"air", 10, 0, 1},
             [MEDIUM_PLANE] = {"plane", 10, 0, 1},
             [MEDIUM_FLOOR] = {"floor", 4, 0.01, 5}};

/* A shape of the latest frame. */
typedef struct {
    int64_t id;
    int64_t numbers[MOST_NUMBERS], changes[MOST_NUMBERS];
} Trace;

typedef struct {
    double step;
    int stride;     /* ticks between frames */
    int keep_every; /* of the shapes */
    int frames;
    Buffer bytes;
    Buffer earlier, latest; /* of Trace */
    size_t cursor;          /* into `earlier` */
} Recorder;

/* In steps. Gives how many numbers there are. */
static int pose_of(const Shape *shape, double step, double numbers[MOST_NUMBERS]) {
    const Quat turn = shape->rotation;
    const Vec3 ahead = quat_rotate(turn, vec3(1, 0, 0));
    const double per_radian = TURN_STEPS / (2 * M_PI), yaw = atan2(ahead.y, ahead.x) * per_radian;
    for (int axis = 0; axis < 3; axis++) numbers[axis] = vec3_at(shape->position, axis) / step;
    switch (shape->form) {
    case FORM_BOX: {
        const double parts[] = {turn.w, turn.x, turn.y, turn.z};
        for (int i = 0; i < 4; i++) numbers[3 + i] = parts[i] * QUATERNION_STEPS;
        return 7;
    }
    case FORM_BOID:
        numbers[3] = yaw;
        numbers[4] = asin(clamp(ahead.z, -1, 1)) * per_radian;
        return 5;
    case FORM_PERSON: numbers[2] = yaw; return 3;
    default: return 3;
    }
}

static const Trace *find_earlier(Recorder *recorder, int64_t id) {
    const Trace *traces = (const void *)recorder->earlier.data;
    const size_t count = recorder->earlier.size / sizeof(Trace);
    while (recorder->cursor < count && traces[recorder->cursor].id < id) recorder->cursor++;
    return recorder->cursor < count && traces[recorder->cursor].id == id ? &traces[recorder->cursor]
                                                                         : NULL;
}

static void put_shape(Recorder *recorder, const Shape *shape, int64_t id_before, Buffer *out) {
    const Trace *earlier = find_earlier(recorder, shape->id);
    buffer_put_integer(out, (uint64_t)(shape->id - id_before - 1) << 4 | (shape->state & 7) << 1 |
                                (earlier == NULL));
    if (!earlier) {
        buffer_put_integer(out, shape->form);
        buffer_put_integer(out, (uint16_t)shape->group);
        for (int axis = 0; axis < 3; axis++)
            buffer_put_float(out, (float)vec3_at(shape->size, axis));
    }
    double pose[MOST_NUMBERS];
    const int count = pose_of(shape, recorder->step, pose);
    Trace trace = {.id = shape->id};
    for (int i = 0; i < count; i++) {
        int64_t surprise = trace.numbers[i] = fabs(pose[i]) < largest_steps ? llround(pose[i]) : 0;
        if (earlier) {
            trace.changes[i] = trace.numbers[i] - earlier->numbers[i];
            surprise = trace.changes[i] - earlier->changes[i];
        }
        buffer_put_integer(out, surprise < 0 ? -2 * surprise - 1 : 2 * surprise);
    }
    buffer_append(&recorder->latest, &trace, sizeof trace);
}

/* The marker goes first, as the shape with the id -1. Thinning spares the first of each group,
 * which may be a lone predator or leader. */
static void put_frame(Recorder *recorder, const Frame *frame) {
    const Buffer spent = recorder->earlier;
    recorder->earlier = recorder->latest;
    recorder->latest = spent;
    buffer_truncate(&recorder->latest, 0);
    recorder->cursor = 0;

    Buffer shapes = {0};
    int64_t id_before = -2;
    if (frame->has_marker) {
        const Shape marker = {.id = -1, .form = FORM_MARKER, .position = frame->marker};
        put_shape(recorder, &marker, id_before++, &shapes);
    }
    uint64_t groups_seen = 0;
    for (int i = 0; i < frame->shape_count; i++) {
        const Shape *shape = &frame->shapes[i];
        const uint64_t group = UINT64_C(1) << (shape->group & 63);
        if (shape->id <= id_before || (shape->id % recorder->keep_every && groups_seen & group))
            continue;
        groups_seen |= group;
        put_shape(recorder, shape, id_before, &shapes);
        id_before = shape->id;
    }
    buffer_put_integer(&recorder->bytes, recorder->latest.size / sizeof(Trace));
    buffer_append(&recorder->bytes, buffer_text(&shapes), shapes.size);
    buffer_free(&shapes);
}

static Recorder plan_recording(const Stage *stage, const Frame *first, size_t limit) {
    Recorder recorder = {.step = media[stage->medium].step, .keep_every = 1};
    recorder.stride = (int)clamp(round(1 / (media[stage->medium].rate * stage->tick)), 1, 1e6);
    if (recorder.step == 0) {
        const double size = first->shape_count ? first->shapes[0].size.x : 0;
        recorder.step = size > 0 ? size / STEPS_PER_BOID : media[MEDIUM_FLOOR].step;
    }
    if (first->shape_count && first->shapes[0].form == FORM_BOX) return recorder;
    const double frames =
        1 + fmin(stage->duration, shortest_wanted) / (recorder.stride * stage->tick);
    const double room = clamp((double)limit / (frames * TYPICAL_SHAPE_BYTES), 1, MOST_SHAPES);
    recorder.keep_every = (int)fmax(1, ceil(first->shape_count / room));
    return recorder;
}

static json_t *base64_of(Bytes bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Buffer text = {0};
    for (size_t at = 0; at < bytes.size; at += 3) {
        const size_t count = bytes.size - at < 3 ? bytes.size - at : 3;
        uint8_t three[3] = {0};
        memcpy(three, bytes.data + at, count);
        const int bits = three[0] << 16 | three[1] << 8 | three[2];
        char four[] = "====";
        for (size_t i = 0; i <= count; i++) four[i] = digits[bits >> (18 - 6 * i) & 63];
        buffer_append(&text, four, 4);
    }
    json_t *string = json_string(buffer_text(&text));
    buffer_free(&text);
    return string;
}

/* False if the budget ended before the trial. */
static bool play(Trial *trial, Recorder *recorder, size_t limit, double *work) {
    Frame frame = {0};
    for (int64_t tick = 0;; tick++) {
        if (tick % recorder->stride == 0) {
            const size_t before = recorder->bytes.size;
            trial->ops->observe(trial, &frame);
            put_frame(recorder, &frame);
            if (recorder->bytes.size > limit) {
                buffer_truncate(&recorder->bytes, before);
                return false;
            }
            recorder->frames++;
        }
        *work -= (1 + frame.shape_count) * media[trial->stage.medium].work;
        if (*work < 0) return false;
        if (!trial->ops->step(trial)) return true;
    }
}

json_t *clip_record(Trial *trial, ClipBudget *budget) {
    const size_t limit = budget->bytes / 4 * 3;
    Frame first;
    trial->ops->observe(trial, &first);
    Recorder recorder = plan_recording(&trial->stage, &first, limit);
    const bool whole = play(trial, &recorder, limit, &budget->work);
    json_t *clip = NULL;
    if (recorder.frames)
        clip =
            json_pack("{s:f, s:f, s:i, s:b, s:o}", "interval", recorder.stride * trial->stage.tick,
                      "step", recorder.step, "keep_every", recorder.keep_every, "whole", whole,
                      "frames", base64_of(buffer_bytes(&recorder.bytes)));
    trial->ops->close(trial, NULL);
    buffer_free(&recorder.bytes);
    buffer_free(&recorder.earlier);
    buffer_free(&recorder.latest);
    return clip;
}

static json_t *scenery_json(const Scenery *scenery) {
    static const char *const kinds[] = {
        [SCENERY_SPHERE] = "sphere", [SCENERY_BOX] = "box",   [SCENERY_BOUNDS] = "bounds",
        [SCENERY_WALL] = "wall",     [SCENERY_PATH] = "path", [SCENERY_TARGET] = "target",
        [SCENERY_FLOOR] = "floor",   [SCENERY_HOLE] = "hole", [SCENERY_EXIT] = "exit",
        [SCENERY_AREA] = "area",     [SCENERY_LINE] = "line", [SCENERY_STAIR] = "stair",
        [SCENERY_PLACE] = "place"};
    json_t *points = json_array();
    for (int i = 0; i < scenery->point_count; i++) {
        const Vec3 point = scenery->points[i];
        json_array_append_new(points, json_pack("[fff]", point.x, point.y, point.z));
    }
    return json_pack("{s:s, s:o, s:f}", "kind", kinds[scenery->kind], "points", points, "radius",
                     scenery->radius);
}

json_t *clip_stage(const Stage *stage) {
    json_t *scenery = json_array(), *groups = json_array();
    for (int i = 0; i < stage->scenery_count; i++)
        json_array_append_new(scenery, scenery_json(&stage->scenery[i]));
    const bool has_agents = stage->medium != MEDIUM_LAND && stage->medium != MEDIUM_WATER;
    for (int i = 0; has_agents && i < at_most(stage->group_count, MOST_GROUP_NAMES); i++)
        json_array_append_new(groups, dossier_text(stage->group_names[i]));
    return json_pack("{s:s, s:o, s:o}", "medium", media[stage->medium].name, "scenery", scenery,
                     "groups", groups);
}
