/* The reader of recordings, on files as people save them, and the meter on tracks of known speed.
 */
#include "pedestrian/meter.h"
#include "testing.h"

static const RecordingOptions metres = {.unit = UNIT_M, .fps = 10}, unstated = {0};

static bool parse(const char *text, RecordingOptions options, Recording *recording, Error *error) {
    return recording_parse(bytes_of_text(text), "tracks", &options, recording, error);
}

/* Two individuals in frames 1 and 2, at 10 a second. */
static void assert_the_usual(Bytes raw, RecordingOptions options) {
    static const double expected[4][2] = {{0.5, -1}, {0.75, -1.25}, {3, 2}, {3.25, 2.5}};
    Recording recording;
    assert_ok(recording_parse(raw, (const char *)raw.data, &options, &recording, &error));
    if (recording.count != 2 || recording.sample_count != 4 || recording.dimensions != 2)
        FAIL_TEST("misread: %s", raw.data);
    assert_near(recording.fps, 10, 0);
    for (int i = 0; i < 4; i++) {
        const Sample *sample = trajectory_at(&recording.trajectories[i / 2], 1 + i % 2);
        require(sample);
        assert_near(sample->position.x, expected[i][0], 1e-12);
        assert_near(sample->position.y, expected[i][1], 1e-12);
        assert_near(sample->position.z, 0, 0);
    }
    recording_free(&recording);
}

TEST(every_layout_and_spelling_gives_the_same_tracks) {
    static const char *const files[] = {
        "1 1 0.5 -1 1.7\n1 2 0.75 -1.25 1.7\n2 1 3 2 1.8\n2 2 3.25 2.5 1.8",
        "1\t1\t0,5\t-1\r\n2\t1\t3\t2\r\n\r\n1\t2\t0,75\t-1,25\r\n2\t2\t3,25\t2,5\r\n",
        "  1  1  0,5 -1\n  1  2  0,75 -1,25\n  2  1  3 2\n  2  2  3,25 2,5\n",
        "\xEF\xBB\xBF"
        "ID,Frame,X,Y\n1,1,.5,-1\n1,2,0.75,-1.25\n2,1,3,2\n2,2,3.25,25e-1\n",
        "Run 3 of 12 May 2019;;;\n;;;\nframe;y;x;id\n1;-1;0,5;7\n2;-1,25;0,75;7\n;;;\n1;2;3;9\n"
        "2;2,5;3,25;9\n",
        "\"id\",\"frame\",\"pos_x\",\"pos_y\",\"note\"\n\"a\",1,0.5,\xE2\x88\x92"
        "1,\"x, y\"\n\"a\",2,0.75,-1.25,\n\"b\",1,3,2,\n\"b\",2,3.25,2.5,\n\"b\",3,NaN,NaN,\n",
        "id,frame,x,y\na,1,.5,-1\na,2,0.75,-1.25\nb,1,3,2\nb,2,3.25,2.5\nTotal,6,7.5,2.25\n",
        "1,0.5,-1,3,2\n2,0.75,-1.25,3.25,2.5\n",
        ",1,0.5,-1,3,2,\n,2,0.75,-1.25,3.25,2.5,\n",
        "frame,x1,y1,vel_x1,x2,y2\n1,0.5,-1,9,3,2\n2,0.75,-1.25,9,3.25,2.5\n3,,,,,\n",
        "time,fish1_x,fish2_x,fish1_y,fish2_y\n0.1,0.5,3,-1,2\n0.2,0.75,3.25,-1.25,2.5\n",
    };
    for (int i = 0; i < COUNT_OF(files); i++) assert_the_usual(bytes_of_text(files[i]), metres);
}

TEST(a_file_may_state_its_unit_and_frame_rate) {
    static const char *const files[] = {
        "# framerate: 10 fps\n# id frame x/cm y/cm z/cm\n1 1 50 -100 170\n1 2 75 -125 171\n"
        "2 1 300 200 180\n2 2 325 250 180\n",
        "#framerate: 10.00\n#X,Y,Z: the coordinates (in metres)\n#ID\tFR\tX\tY\tZ\n"
        "1\t1\t0.5\t-1\t0\t8\n1\t2\t0.75\t-1.25\t0\t8\n2\t1\t3\t2\t0\t8\n2\t2\t3.25\t2.5\t0\t8\n",
        "id,time [ms],x [mm],y [mm]\n1,100,500,-1000\n1,200,750,-1250\n2,100,3000,2000\n"
        "2,200,3250,2500\n",
        "trial,time,part,x,y,z,qw,qx,qy,qz,size_x,size_y,size_z\n0,0.1,0,0.5,-1,0,1,0,0,0,1,1,1\n"
        "0,0.1,1,3,2,0,1,0,0,0,1,1,1\n0,0.2,0,0.75,-1.25,0,1,0,0,0,1,1,1\n"
        "0,0.2,1,3.25,2.5,0,1,0,0,0,1,1,1\n1,0.1,0,9,9,0,1,0,0,0,1,1,1\n",
    };
    for (int i = 0; i < COUNT_OF(files); i++) assert_the_usual(bytes_of_text(files[i]), unstated);
}

TEST(utf16_and_scaled_pixels_are_read) {
    const char *text = "1,2,-4,12,8\n2,3,-5,13,10\n";
    Buffer wide = {0};
    buffer_append(&wide, "\xFF\xFE", 2);
    for (const char *c = text; *c; c++) buffer_append(&wide, (const char[]){*c, 0}, 2);
    assert_the_usual(buffer_bytes(&wide),
                     (RecordingOptions){.unit = UNIT_PX, .scale = 0.25, .fps = 10});
    buffer_free(&wide);
}

TEST(three_dimensions_are_kept) {
    Recording recording;
    assert_ok(parse("id,frame,x,y,z\n1,0,0,0,1\n1,1,0,0,2\n", metres, &recording, &error));
    assert_int_equal(recording.dimensions, 3);
    assert_near(recording.samples[1].position.z, 2, 0);
    recording_free(&recording);
}

TEST(nothing_is_guessed_in_silence) {
    Recording r;
    const char *bare = "1 1 0 0\n1 2 1 1\n";
    assert_refused(parse(bare, (RecordingOptions){.fps = 10}, &r, &error),
                   "does not state its unit");
    assert_refused(parse(bare, (RecordingOptions){.unit = UNIT_M}, &r, &error), "its frame rate");
    assert_refused(parse("# id frame x/cm y/cm\n1 1 0 0\n", metres, &r, &error),
                   "states the unit cm");
    assert_refused(parse("# framerate: 25\n1 1 0 0\n1 2 0 0\n", metres, &r, &error),
                   "25 frames a second");
    assert_refused(parse("0,1,2,3,4,5,6\n1,1,2,3,4,5,6\n", metres, &r, &error),
                   "3 individuals in 2D or 2 in 3D");
    assert_refused(parse("1 1 0 0\n1 2 9 9\n2 1 0 0.1\n2 2 9 9.1\n", metres, &r, &error),
                   "looks like the frame");
    assert_refused(parse("a,b,c,d\n1,1,0,0\n1,2,0,0\n", metres, &r, &error),
                   "tracks:1: the header names no x");
    assert_refused(parse("1;1;1,250;0.5\n1;2;1;1\n", metres, &r, &error),
                   "tracks:1: \"0.5\" is ambiguous");
}

TEST(a_damaged_file_is_refused_with_its_line) {
    Recording r;
    assert_refused(parse("#REF!,0,0\n1,0,0\n", metres, &r, &error), "tracks:1");
    assert_refused(parse("1 1 O.5 0 2\n1 2 0 0 2\n1 3 0 0 2\n", metres, &r, &error),
                   "tracks:1: column 3");
    assert_refused(parse(",1,2,3,4\n1,1,2,3,4\n2,1,2,3,4\n", metres, &r, &error),
                   "tracks:1: column 1 lacks");
    assert_refused(parse("0,1,2,3,\n1,1,2,3,\n", metres, &r, &error), "not whole positions");
    assert_refused(parse("", metres, &r, &error), "no rows of numbers");
    assert_refused(parse("id,frame,x,y\n1,1,0,0\n1,2,O.5,0\n", metres, &r, &error),
                   "tracks:3: column 3");
    assert_refused(parse("id,frame,x,y\n1,1,0,0\n1,2,0\n", metres, &r, &error),
                   "tracks:3: the row ends");
    assert_refused(parse("id,frame,x,y\n1,1,0,5,0,5\n", metres, &r, &error), "tracks:2: 6 columns");
    assert_refused(parse("id,frame,x,y\n1,1,0,0\n1,1,2,2\n", metres, &r, &error),
                   "tracks:3: line 2 has another");
    assert_refused(parse("id,frame,x,y\n1,0.5,0,0\n", metres, &r, &error), "not a whole number");
    assert_refused(parse("id,frame,x,y\n1,0,0,0\n1,99999999,0,0\n", metres, &r, &error),
                   "at most 10000000");
    assert_refused(parse("t,x,y\n0,0,0\n0.1,0,0\n0.2,0,0\n0.45,0,0\n", metres, &r, &error),
                   "evenly spaced");
}

/* Twenty people in single file, 2 s apart at 0.5 m/s, seen in every `stride`-th frame. */
static MeterReading read_single_file(int stride, double area_left) {
    Buffer text = {0};
    for (int id = 0; id < 20; id++)
        for (int frame = 0; frame <= 200; frame += stride)
            buffer_print(&text, "%d %d %.4f 1\n", id, frame + 20 * id, -5.0125 + 0.05 * frame);
    Recording recording;
    assert_ok(parse(buffer_text(&text), metres, &recording, &error));
    Arena arena = {0};
    Gauge gauge;
    const char *area = arena_print(&arena, "POLYGON((0 %g, 2 %g, 2 3, 0 3, 0 %g))", area_left,
                                   area_left, area_left);
    assert_ok(wkt_read_line("LINESTRING(0 0, 0 2)", &arena, &gauge.line, &error));
    assert_ok(wkt_read_region(area, NULL, &arena, &gauge.area, &error));
    MeterReading reading = meter_read_recording(&gauge, &recording);
    arena_free(&arena);
    recording_free(&recording);
    buffer_free(&text);
    return reading;
}

TEST(the_meter_reads_a_known_stream_even_with_frames_left_out) {
    for (int stride = 1; stride <= 10; stride += 9) {
        MeterReading reading = read_single_file(stride, -1);
        assert_int_equal(reading.people, 20);
        assert_near(reading.from, 14.025, 1e-9);
        assert_near(reading.flow, 0.5, 1e-9);
        assert_near(reading.density, 0.25, 1e-9);
        assert_near(reading.speed, 0.5, 1e-9);
    }
}

TEST(someone_on_the_outline_is_not_in_the_area) {
    assert_near(read_single_file(1, 1).density, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_and_spelling_gives_the_same_tracks),
        cmocka_unit_test(a_file_may_state_its_unit_and_frame_rate),
        cmocka_unit_test(utf16_and_scaled_pixels_are_read),
        cmocka_unit_test(three_dimensions_are_kept),
        cmocka_unit_test(nothing_is_guessed_in_silence),
        cmocka_unit_test(a_damaged_file_is_refused_with_its_line),
        cmocka_unit_test(the_meter_reads_a_known_stream_even_with_frames_left_out),
        cmocka_unit_test(someone_on_the_outline_is_not_in_the_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
