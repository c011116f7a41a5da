/* Frames come back within half a step, whatever their shapes do. */
#include "base/random.h"
#include "base/track_codec.h"
#include "testing.h"

enum { FRAMES = 40, MOST_SHAPES = 30, CHANNELS = 9 };
static const TrackPrecision precision = {1e-3, 1e-4, 1e-2, 1e-3};

typedef struct {
    Frame frame;
    Shape shapes[MOST_SHAPES];
    double channels[CHANNELS];
} OwnedFrame;

/* Shapes come and go, and now and then jump, grow, or change their group. */
static void make_frame(int number, OwnedFrame *made) {
    Random random = random_stream(1, "codec", (uint64_t)number, 0);
    const double time = 0.1 * number;
    int count = 0;
    for (int i = 0; i < MOST_SHAPES; i++) {
        const double draw = random_uniform(&random);
        if (draw < 0.1) continue;
        made->shapes[count++] = (Shape){
            .id = i * i * i,
            .group = (int16_t)(draw > 0.9 ? 300 : i),
            .owner = (int16_t)(i % 3 - 1),
            .form = (uint8_t)(i % 3),
            .state = (uint8_t)(5 * draw),
            .position = {draw < 0.2 ? -5000 : time, sin(time + i), i},
            .rotation = quat_about(vec3(0, 0.6, 0.8), time * i),
            .size = {draw < 0.3 ? 0.5 : 0.25, 1, 2},
            .velocity = {1, cos(time + i), 0},
        };
    }
    for (int i = 0; i < CHANNELS; i++) made->channels[i] = 100 * random_uniform(&random) - 50;
    made->frame = (Frame){time, made->shapes, count, made->channels, number % 3, {time, -2, 3}};
}

static void assert_same_shape(const Shape *got, const Shape *wanted) {
    assert_true(got->id == wanted->id && got->group == wanted->group &&
                got->owner == wanted->owner && got->form == wanted->form &&
                got->state == wanted->state);
    assert_near(bestiary_distance(got->position, wanted->position), 0, precision.length);
    assert_near(bestiary_distance(got->velocity, wanted->velocity), 0, precision.speed);
    assert_near(bestiary_distance(got->size, wanted->size), 0, 0);
    assert_near(got->rotation.y, wanted->rotation.y, 2 * precision.rotation);
}

TEST(frames_come_back_as_they_were) {
    TrackCodec writer = {.precision = precision, .channel_count = CHANNELS}, reader = writer;
    Buffer bytes = {0};
    OwnedFrame made;
    for (int i = 0; i < FRAMES; i++) {
        make_frame(i, &made);
        track_encode(&writer, &made.frame, &bytes);
    }
    Reader in = {.rest = buffer_bytes(&bytes)};
    for (int i = 0; i < FRAMES; i++) {
        Frame got;
        make_frame(i, &made);
        track_decode(&reader, &in, &got);
        require(!in.failed && got.shape_count == made.frame.shape_count);
        assert_true(got.time == made.frame.time && got.has_marker == made.frame.has_marker);
        if (got.has_marker) assert_near(got.marker.x, got.time, precision.length);
        for (int c = 0; c < CHANNELS; c++)
            assert_near(got.channels[c], made.channels[c], precision.channel);
        for (int s = 0; s < got.shape_count; s++)
            assert_same_shape(&got.shapes[s], &made.shapes[s]);
    }
    assert_int_equal(in.rest.size, 0);
    track_codec_free(&writer);
    track_codec_free(&reader);
    buffer_free(&bytes);
}

TEST(steady_motion_takes_two_bytes_a_shape) {
    TrackCodec codec = {.precision = {.length = 0.125, .rotation = 0.01}};
    Buffer bytes = {0};
    Shape shapes[MOST_SHAPES];
    for (int frame = 0; frame < 3; frame++) {
        for (int i = 0; i < MOST_SHAPES; i++)
            shapes[i] = (Shape){i, .position = {frame, i, 0}, .velocity = {1, 0, 0}};
        buffer_truncate(&bytes, 0);
        track_encode(&codec, &(Frame){frame, shapes, .shape_count = MOST_SHAPES}, &bytes);
    }
    assert_int_equal(bytes.size, sizeof(double) + 3 + 2 * (size_t)MOST_SHAPES);
    track_codec_free(&codec);
    buffer_free(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_come_back_as_they_were),
        cmocka_unit_test(steady_motion_takes_two_bytes_a_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
