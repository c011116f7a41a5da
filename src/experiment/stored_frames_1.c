/* A frame is its time and then a list of numbers, each rounded to a whole number of steps. Each is
 * written as its change from the number at the same place in the frame before, zigzag folded. */
#include "experiment/stored_frames_1.h"

enum { NUMBERS_PER_SHAPE = 17 };
static const double fine_step = 1e-4, coarse_step = 1e-3;

typedef struct {
    Reader *in;
    Buffer *previous; /* of uint64_t */
    size_t place;
} DeltaReader;

static int64_t get_whole(DeltaReader *reader) {
    if (reader->place * sizeof(uint64_t) == reader->previous->size)
        buffer_append(reader->previous, &(uint64_t){0}, sizeof(uint64_t));
    uint64_t *numbers = (void *)reader->previous->data;
    const uint64_t folded = reader_integer(reader->in);
    return (int64_t)(numbers[reader->place++] += folded & 1 ? ~(folded / 2) : folded / 2);
}

static int get_count(DeltaReader *reader, int64_t most) {
    const int64_t value = get_whole(reader);
    if (value >= 0 && value <= most) return (int)value;
    reader->in->failed = true;
    return 0;
}

static double get_real(DeltaReader *reader, double step) {
    return clamp((double)get_whole(reader) * step, -TRACK_LARGEST_NUMBER, TRACK_LARGEST_NUMBER);
}

static Vec3 get_vector(DeltaReader *reader, double step) {
    const double x = get_real(reader, step), y = get_real(reader, step);
    return vec3(x, y, get_real(reader, step));
}

static Shape get_shape(DeltaReader *reader) {
    Shape shape = {.id = get_count(reader, INT32_MAX)};
    shape.group = (int16_t)get_count(reader, INT16_MAX);
    shape.form = (uint8_t)get_count(reader, FORM_PERSON);
    shape.state = (uint8_t)get_count(reader, STATE_FALLEN);
    shape.position = get_vector(reader, fine_step);
    const double w = get_real(reader, fine_step);
    const Vec3 axis = get_vector(reader, fine_step);
    shape.rotation = quat_normalised((Quat){w, axis.x, axis.y, axis.z});
    shape.size = get_vector(reader, fine_step);
    shape.velocity = get_vector(reader, coarse_step);
    return shape;
}

void stored_frames_1_decode(TrackCodec *codec, Reader *in, Frame *frame) {
    DeltaReader reader = {in, &codec->predictors, 0};
    *frame = (Frame){.time = reader_double(in)};
    if (!(fabs(frame->time) <= TRACK_LARGEST_NUMBER)) in->failed = true;
    frame->has_marker = get_count(&reader, 1);
    frame->marker = get_vector(&reader, fine_step);
    buffer_truncate(&codec->channels, 0);
    for (int i = 0; i < codec->channel_count; i++)
        buffer_append(&codec->channels, &(double){get_real(&reader, coarse_step)}, sizeof(double));
    frame->shape_count = get_count(&reader, (int64_t)in->rest.size / NUMBERS_PER_SHAPE);
    buffer_truncate(&codec->shapes, 0);
    for (int i = 0; i < frame->shape_count; i++) {
        const Shape shape = get_shape(&reader);
        buffer_append(&codec->shapes, &shape, sizeof shape);
    }
    frame->channels = (const void *)codec->channels.data;
    frame->shapes = (const void *)codec->shapes.data;
}
