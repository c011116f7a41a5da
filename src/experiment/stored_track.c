/* The form: a version, the stage, the frames as one string, and the outcome. In a frame, each
 * number is rounded to a whole number of steps, and written as its change since the frame before.
 */
#include "experiment/stored_track.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TRACK_FORMAT = 1, NUMBERS_PER_SHAPE = 17 };
static const double fine_step = 1e-4, coarse_step = 1e-3, largest_number = 1e9;

/* Writes frames if it has `out`, and otherwise reads them: one description serves both. */
typedef struct {
    Buffer *out;
    Reader in;
    int64_t *previous;
    size_t position, capacity;
} Coder;

static void code_whole(Coder *coder, int64_t *value) {
    if (coder->position == coder->capacity) {
        const size_t added = coder->capacity + NUMBERS_PER_SHAPE;
        coder->previous = memory_resize(coder->previous, coder->capacity + added, sizeof(int64_t));
        memset(coder->previous + coder->capacity, 0, added * sizeof(int64_t));
        coder->capacity += added;
    }
    int64_t *previous = &coder->previous[coder->position++];
    if (coder->out) {
        const int64_t change = *value - *previous;
        buffer_put_integer(coder->out, change < 0 ? -2 * change - 1 : 2 * change);
    } else {
        const uint64_t folded = reader_integer(&coder->in);
        *value = (int64_t)((uint64_t)*previous + (folded & 1 ? ~(folded / 2) : folded / 2));
    }
    *previous = *value;
}

static void code_real(Coder *coder, double *value, double step) {
    int64_t steps = fabs(*value) < largest_number ? llround(*value / step) : 0;
    code_whole(coder, &steps);
    *value = fmax(-largest_number, fmin(largest_number, (double)steps * step));
}

static void code_vector(Coder *coder, Vec3 *vector, double step) {
    code_real(coder, &vector->x, step);
    code_real(coder, &vector->y, step);
    code_real(coder, &vector->z, step);
}

static int code_count(Coder *coder, int64_t value, int64_t most) {
    code_whole(coder, &value);
    if (value >= 0 && value <= most) return (int)value;
    coder->in.failed = true;
    return 0;
}

static void code_shape(Coder *coder, Shape *shape) {
    shape->id = code_count(coder, shape->id, INT32_MAX);
    shape->group = (int16_t)code_count(coder, shape->group, INT16_MAX);
    shape->form = (uint8_t)code_count(coder, shape->form, FORM_PERSON);
    shape->state = (uint8_t)code_count(coder, shape->state, STATE_FALLEN);
    code_vector(coder, &shape->position, fine_step);
    code_real(coder, &shape->rotation.w, fine_step);
    code_real(coder, &shape->rotation.x, fine_step);
    code_real(coder, &shape->rotation.y, fine_step);
    code_real(coder, &shape->rotation.z, fine_step);
    code_vector(coder, &shape->size, fine_step);
    code_vector(coder, &shape->velocity, coarse_step);
}

/* ---- Recording ---- */

static void put_names(Buffer *out, const char *const *names, int count) {
    buffer_put_integer(out, count);
    for (int i = 0; i < count; i++) buffer_put_bytes(out, bytes_of_text(names[i]));
}

static void put_stage(Buffer *out, const Stage *stage) {
    buffer_put_integer(out, stage->medium);
    buffer_put_double(out, stage->tick);
    buffer_put_double(out, stage->duration);
    put_names(out, stage->channel_names, stage->channel_count);
    put_names(out, stage->group_names, stage->group_count);
    buffer_put_integer(out, stage->scenery_count);
    for (const Scenery *item = stage->scenery; item != stage->scenery + stage->scenery_count;
         item++) {
        buffer_put_integer(out, item->kind);
        buffer_put_double(out, item->radius);
        buffer_put_integer(out, item->point_count);
        for (int i = 0; i < item->point_count; i++) {
            buffer_put_double(out, item->points[i].x);
            buffer_put_double(out, item->points[i].y);
            buffer_put_double(out, item->points[i].z);
        }
    }
}

static void put_frame(Coder *coder, const Stage *stage, Frame frame) {
    coder->position = 0;
    buffer_put_double(coder->out, frame.time);
    code_count(coder, frame.has_marker, 1);
    code_vector(coder, &frame.marker, fine_step);
    for (int i = 0; i < stage->channel_count; i++)
        code_real(coder, &(double){frame.channels[i]}, coarse_step);
    code_count(coder, frame.shape_count, INT32_MAX);
    for (int i = 0; i < frame.shape_count; i++) {
        Shape shape = frame.shapes[i];
        code_shape(coder, &shape);
    }
}

bool stored_track_record(Trial *trial, size_t limit, Buffer *track) {
    Buffer frames = {0};
    Coder coder = {.out = &frames};
    buffer_put_integer(track, TRACK_FORMAT);
    put_stage(track, &trial->stage);
    do {
        Frame frame = {0};
        trial->ops->observe(trial, &frame);
        put_frame(&coder, &trial->stage, frame);
    } while (frames.size <= limit && trial->ops->step(trial));
    const bool fits = frames.size <= limit;
    Score outcome = {0};
    trial->ops->close(trial, fits ? &outcome : NULL);
    buffer_put_bytes(track, buffer_bytes(&frames));
    score_encode(&outcome, track);
    buffer_free(&frames);
    free(coder.previous);
    return fits;
}

/* ---- Playing ---- */

typedef struct {
    Trial trial;
    Coder coder;
    Frame frame;
    Shape *shapes;
    double *channels;
    Score outcome;
    Arena arena;
} Player;

/* A count of things that take at least `size` bytes each. */
static int get_count(Reader *reader, size_t size) {
    return reader_count(reader, (int)fmin(INT32_MAX, (double)reader->rest.size / (double)size));
}

static double get_real(Reader *reader) {
    const double value = reader_double(reader);
    if (!(fabs(value) <= largest_number)) reader->failed = true;
    return value;
}

static const char *const *get_names(Reader *reader, Arena *arena, int *count) {
    *count = reader_count(reader, UINT16_MAX);
    const char **names = ARENA_NEW(arena, const char *, *count);
    for (int i = 0; i < *count; i++) {
        const Bytes name = reader_bytes(reader);
        names[i] =
            arena_print(arena, "%.*s", (int)name.size, name.size ? (const char *)name.data : "");
    }
    return names;
}

static Scenery get_scenery(Reader *reader, Arena *arena) {
    Scenery item = {.kind = (SceneryKind)reader_count(reader, SCENERY_PLACE)};
    item.radius = get_real(reader);
    item.point_count = get_count(reader, sizeof(Vec3));
    /* Some kinds have two points whatever the count says. */
    Vec3 *points = ARENA_NEW(arena, Vec3, item.point_count + 2);
    for (int i = 0; i < item.point_count; i++) {
        points[i].x = get_real(reader);
        points[i].y = get_real(reader);
        points[i].z = get_real(reader);
    }
    item.points = points;
    return item;
}

static Stage get_stage(Reader *reader, Arena *arena) {
    Stage stage = {.medium = (Medium)reader_count(reader, MEDIUM_FLOOR)};
    /* In this format each medium holds one form. */
    stage.form = stage.medium == MEDIUM_FLOOR ? FORM_PERSON
                 : stage.medium >= MEDIUM_AIR ? FORM_BOID
                                              : FORM_BOX;
    stage.tick = get_real(reader);
    stage.duration = get_real(reader);
    if (!(stage.tick > 0 && stage.duration >= 0)) reader->failed = true;
    stage.channel_names = get_names(reader, arena, &stage.channel_count);
    stage.group_names = get_names(reader, arena, &stage.group_count);
    stage.scenery_count = get_count(reader, sizeof(double));
    Scenery *scenery = ARENA_NEW(arena, Scenery, stage.scenery_count);
    for (int i = 0; i < stage.scenery_count && !reader->failed; i++)
        scenery[i] = get_scenery(reader, arena);
    stage.scenery = scenery;
    return stage;
}

static Quat unit_rotation(Quat q) {
    const double length = sqrt(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
    if (length == 0) return (Quat){.w = 1};
    return (Quat){.w = q.w / length, .x = q.x / length, .y = q.y / length, .z = q.z / length};
}

static bool player_step(Trial *trial) {
    Player *player = (Player *)trial;
    Coder *coder = &player->coder;
    Frame *frame = &player->frame;
    if (!coder->in.rest.size || coder->in.failed) return false;
    coder->position = 0;
    frame->time = get_real(&coder->in);
    frame->has_marker = code_count(coder, 0, 1);
    code_vector(coder, &frame->marker, fine_step);
    for (int i = 0; i < trial->stage.channel_count; i++)
        code_real(coder, &player->channels[i], coarse_step);
    frame->shape_count = code_count(coder, 0, (int64_t)coder->in.rest.size / NUMBERS_PER_SHAPE);
    frame->shapes = player->shapes =
        memory_resize(player->shapes, frame->shape_count, sizeof(Shape));
    for (int i = 0; i < frame->shape_count; i++) {
        Shape *shape = &player->shapes[i];
        *shape = (Shape){0};
        code_shape(coder, shape);
        shape->rotation = unit_rotation(shape->rotation);
        if (trial->stage.group_count && shape->group >= trial->stage.group_count) shape->group = 0;
    }
    return true;
}

static void player_observe(Trial *trial, Frame *frame) {
    *frame = ((Player *)trial)->frame;
}

static void player_close(Trial *trial, Score *outcome) {
    Player *player = (Player *)trial;
    if (outcome) *outcome = player->outcome;
    free(player->coder.previous);
    free(player->shapes);
    arena_free(&player->arena);
    free(player);
}

bool stored_track_open(Bytes track, Trial **trial, Error *error) {
    static const TrialOps ops = {
        .step = player_step, .observe = player_observe, .close = player_close};
    Player *player = NEW(Player, 1);
    Arena *arena = &player->arena;
    Reader reader = {.rest = {arena_copy(arena, track.data, track.size), track.size}};
    reader.failed = reader_integer(&reader) != TRACK_FORMAT;
    player->trial = (Trial){.ops = &ops, .stage = get_stage(&reader, arena)};
    player->coder.in.rest = reader_bytes(&reader);
    player->outcome = score_decode(&reader);
    player->frame.channels = player->channels =
        ARENA_NEW(arena, double, player->trial.stage.channel_count);
    if (reader.failed || !player_step(&player->trial) || player->coder.in.failed) {
        player_close(&player->trial, NULL);
        return BAD_INPUT(error, "its stored track is damaged");
    }
    *trial = &player->trial;
    return true;
}
