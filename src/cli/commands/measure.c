/* `bestiary measure`: the figures of a recording, of pedestrians or of a flock. */
#include <string.h>

#include "cli/command.h"
#include "cli/print.h"
#include "flock/recorded.h"
#include "pedestrian/meter.h"
#include "pedestrian/shapes.h"

static const Option options[] = {
    {.name = "line",
     .type = OPTION_TEXT,
     .value = "WKT",
     .help = "where flow is measured, in metres"},
    {.name = "area",
     .type = OPTION_TEXT,
     .value = "WKT",
     .help = "where density and speed are measured, in metres"},
    {.name = "unit",
     .type = OPTION_CHOICE,
     .value = "UNIT",
     .choices = recording_unit_names + 1,
     .help = "of the coordinates, if the file does not say"},
    {.name = "scale",
     .type = OPTION_REAL,
     .value = "METRES",
     .min = 1e-9,
     .max = 1e6,
     .help = "the size of a pixel"},
    {.name = "fps",
     .type = OPTION_REAL,
     .value = "N",
     .min = 1e-3,
     .max = 1e5,
     .help = "frames a second, if the file does not say"},
    {.name = "heading-frames",
     .type = OPTION_INTEGER,
     .value = "N",
     .min = 1,
     .max = 1e6,
     .help = "a flock's headings span this many frames (default 1)"},
    {.name = "layout",
     .type = OPTION_CHOICE,
     .value = "LAYOUT",
     .choices = recording_layout_names + 1,
     .help = "a row per individual and frame, or a row per frame"},
    {.name = "dimensions",
     .type = OPTION_INTEGER,
     .value = "N",
     .min = 2,
     .max = 3,
     .help = "coordinates per individual, if the file does not say"},
    {.name = "trial",
     .type = OPTION_INTEGER,
     .value = "N",
     .min = 0,
     .max = 1e6,
     .help = "which trial of a track CSV, counted from 0"},
    {0},
};

static RecordingOptions recording_options(const Arguments *arguments) {
    return (RecordingOptions){.file = arguments->operands[0],
                              .unit = arguments_choice(arguments, "unit", -1) + 1,
                              .scale = arguments_real(arguments, "scale", 0),
                              .fps = arguments_real(arguments, "fps", 0),
                              .layout = arguments_choice(arguments, "layout", -1) + 1,
                              .dimensions = (int)arguments_integer(arguments, "dimensions", 0),
                              .trial = (int)arguments_integer(arguments, "trial", 0)};
}

static bool read_gauge(const Arguments *arguments, Arena *arena, Gauge *gauge, Error *error) {
    const char *line = arguments_text(arguments, "line", NULL);
    const char *area = arguments_text(arguments, "area", NULL);
    if (line && !shape_read_line(line, arena, &gauge->line, error)) {
        error_prefix(error, "--line");
        return false;
    }
    if (area && !shape_read_region(area, arena, &gauge->area, error)) {
        error_prefix(error, "--area");
        return false;
    }
    return true;
}

static bool refuse_miss(const Recording *recording, const char *name, const char *what,
                        Error *error) {
    Vec2 low = vec2_of(recording->samples[0].position), high = low;
    for (int i = 1; i < recording->sample_count; i++) {
        Vec3 at = recording->samples[i].position;
        low = (Vec2){fmin(low.x, at.x), fmin(low.y, at.y)};
        high = (Vec2){fmax(high.x, at.x), fmax(high.y, at.y)};
    }
    return BAD_INPUT(error, "%s: %s; the tracks lie between (%.4g %.4g) and (%.4g %.4g), in metres",
                     name, what, low.x, low.y, high.x, high.y);
}

static bool measure_people(const Recording *recording, const char *name, const Gauge *gauge,
                           json_t *out, Error *error) {
    if (recording->in_pixels)
        return BAD_INPUT(error, "%s is in pixels; give the metres per pixel with --scale", name);
    MeterReading reading = meter_read_recording(gauge, recording);
    if (gauge->line.count > 0) {
        if (reading.people == 0)
            return refuse_miss(recording, name, "nobody crosses the line", error);
        json_object_set_new(out, "people", json_integer(reading.people));
        json_object_set_new(out, "flow", json_number_or_null(reading.flow));
    }
    if (gauge->area.ring_count > 0) {
        json_object_set_new(out, "density", json_number_or_null(reading.density));
        json_object_set_new(out, "speed", json_number_or_null(reading.speed));
    }
    json_object_set_new(out, "window_start", json_real(reading.from));
    json_object_set_new(out, "window_end", json_real(reading.to));
    return true;
}

static const char *unit_of(const char *measure, bool in_pixels) {
    static const char *const units[][3] = {
        {"flow", "1/s", "1/s"},           {"density", "1/m^2", "1/px^2"}, {"speed", "m/s", "px/s"},
        {"nearest_neighbour", "m", "px"}, {"window_start", "s", "s"},     {"window_end", "s", "s"}};
    for (int i = 0; i < COUNT_OF(units); i++)
        if (strcmp(measure, units[i][0]) == 0) return units[i][1 + in_pixels];
    return "";
}

static void print_figures(json_t *figures, bool in_pixels) {
    Buffer rows = {0};
    const char *key;
    json_t *value;
    json_object_foreach(figures, key, value) {
        if (json_is_number(value))
            buffer_print(&rows, "%s\t%.*f\t%s\n", key, json_is_integer(value) ? 0 : 3,
                         json_number_value(value), unit_of(key, in_pixels));
        else
            buffer_print(&rows, "%s\t%s\t\n", key,
                         json_is_string(value) ? json_string_value(value) : "-");
    }
    print_table(buffer_text(&rows));
    buffer_free(&rows);
}

static bool run_measure(const Arguments *arguments, Error *error) {
    RecordingOptions chosen = recording_options(arguments);
    bool people = arguments_has(arguments, "line") || arguments_has(arguments, "area");
    if (people && arguments_has(arguments, "heading-frames"))
        return BAD_INPUT(error,
                         "--heading-frames is for flocks, and does not go with --line or --area");
    Arena arena = {0};
    Gauge gauge = {0};
    Recording recording = {0};
    json_t *figures = json_object();
    int heading_frames = (int)arguments_integer(arguments, "heading-frames", 1);
    bool ok = read_gauge(arguments, &arena, &gauge, error) &&
              recording_load(&chosen, NULL, &recording, error) &&
              (people ? measure_people(&recording, chosen.file, &gauge, figures, error)
                      : flock_measure_recording(&recording, heading_frames, figures, error));
    if (ok && arguments->json)
        print_json(json_incref(figures));
    else if (ok)
        print_figures(figures, recording.in_pixels);
    json_decref(figures);
    recording_free(&recording);
    arena_free(&arena);
    return ok;
}

const Command measure_command = {
    .usage = {.name = "measure",
              .operands = "RECORDING",
              .least = 1,
              .most = 1,
              .summary = "flow, density and speed of recorded people, or the order of a flock",
              .details =
                  "A RECORDING is in the Jülich text format or in CSV. With --line or --area it\n"
                  "is measured as pedestrians; without them, as a flock. A unit and a frame rate\n"
                  "that the file does not state must be given.\n",
              .examples =
                  "bestiary measure uo.txt --unit cm --fps 16 --line 'LINESTRING(0 0, 1.8 0)'\n"
                  "bestiary measure fish.csv --unit px --fps 15 --heading-frames 3\n",
              .shared = TAKES_JSON,
              .options = options},
    .group = GROUP_STUDY,
    .run = run_measure,
};
