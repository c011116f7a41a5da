#include "recording/recording.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/numbers.h"
#include "recording/rows.h"

const char *const recording_unit_names[] = {"from-file", "m", "cm", "mm", "px", NULL};
const char *const recording_layout_names[] = {"from-file", "long", "wide", NULL};
const Setting recording_settings[] = {RECORDING_ROWS, {0}};

static const double lowest_fps = 1e-3, highest_fps = 1e5, largest_frame = 1e9;

static int order_of(double a, double b) {
    return (a > b) - (a < b);
}

static int compare_numbers(const void *a, const void *b) {
    return order_of(*(const double *)a, *(const double *)b);
}

static int compare_sightings(const void *first, const void *second) {
    const Sighting *a = first, *b = second;
    if (a->id != b->id) return order_of(a->id, b->id);
    return a->when != b->when ? order_of(a->when, b->when) : a->line - b->line;
}

static bool choose_unit(const Heading *heading, const char *name, const RecordingOptions *options,
                        double *metres, bool *in_pixels, Error *error) {
    LengthUnit unit = options->unit != UNIT_FROM_FILE ? options->unit : heading->unit;
    if (unit == UNIT_FROM_FILE)
        return BAD_INPUT(error,
                         "%s: the file does not state its unit; give `unit` (--unit) as m, cm, mm "
                         "or px",
                         name);
    if (heading->unit != UNIT_FROM_FILE && heading->unit != unit)
        return BAD_INPUT(error, "%s: the file states the unit %s, but %s was given", name,
                         recording_unit_names[heading->unit], recording_unit_names[unit]);
    bool scaled = options->scale > 0;
    if (scaled && unit != UNIT_PX)
        return BAD_INPUT(error, "%s: a scale goes with the unit px, but the unit is %s", name,
                         recording_unit_names[unit]);
    *in_pixels = unit == UNIT_PX && !scaled;
    *metres = scaled ? options->scale : unit == UNIT_CM ? 0.01 : unit == UNIT_MM ? 0.001 : 1;
    return true;
}

/* Times are written to a few decimals, so a rate this close to a whole number is that number. */
static double tidy_rate(double fps) {
    return fabs(fps - round(fps)) < 5e-4 * fps ? round(fps) : fps;
}

/* The frame rate that the spacing of the times implies; 0 if there is only one time. */
static double rate_of_times(const Sightings *sightings) {
    double *times = NEW(double, sightings->count), *gaps = NEW(double, sightings->count);
    for (int i = 0; i < sightings->count; i++) times[i] = sightings->items[i].when;
    qsort(times, sightings->count, sizeof *times, compare_numbers);
    int gap_count = 0;
    for (int i = 1; i < sightings->count; i++)
        if (times[i] > times[i - 1]) gaps[gap_count++] = times[i] - times[i - 1];
    double usual = numbers_quantile(gaps, gap_count, 0.5), frames = 0, seconds = 0;
    for (int i = 0; i < gap_count && gaps[i] < 1.5 * usual; i++) {
        frames++;
        seconds += gaps[i];
    }
    free(times);
    free(gaps);
    return seconds > 0 ? frames / seconds : 0;
}

static bool choose_rate(double stated, const char *name, const RecordingOptions *options,
                        double *fps, Error *error) {
    *fps = options->fps > 0 ? options->fps : stated;
    if (*fps == 0)
        return BAD_INPUT(error, "%s: the file does not state its frame rate; give `fps` (--fps)",
                         name);
    if (stated > 0 && fabs(*fps - stated) > 0.01 * stated)
        return BAD_INPUT(error, "%s: the file has %g frames a second, but %g was given", name,
                         stated, *fps);
    if (!(*fps >= lowest_fps && *fps <= highest_fps))
        return BAD_INPUT(error, "%s: %g frames a second is outside %g to %g", name, *fps,
                         lowest_fps, highest_fps);
    return true;
}

static bool times_to_frames(Sightings *sightings, const char *name, double fps, Error *error) {
    double start = INFINITY;
    for (int i = 0; i < sightings->count; i++) start = fmin(start, sightings->items[i].when);
    double first = fabs(start * fps) < largest_frame / 2 ? round(start * fps) : 0;
    for (int i = 0; i < sightings->count; i++) {
        Sighting *sighting = &sightings->items[i];
        double frames = (sighting->when - start) * fps;
        if (fabs(frames - round(frames)) > 0.3)
            return BAD_INPUT(error,
                             "%s:%d: the time %g falls between frames at %g a second; times must "
                             "be evenly spaced",
                             name, sighting->line, sighting->when, fps);
        sighting->when = first + round(frames);
    }
    return true;
}

/* The mean distance between an individual's successive positions; infinite if there are none. */
static double mean_step(Sighting *items, int count) {
    qsort(items, count, sizeof *items, compare_sightings);
    double sum = 0;
    int steps = 0;
    for (int i = 1; i < count; i++) {
        if (items[i].id != items[i - 1].id) continue;
        sum += bestiary_ground_distance(items[i].position, items[i - 1].position);
        steps++;
    }
    return steps ? sum / steps : INFINITY;
}

/* Some collections put the frame first. Read as ids, such frames give tracks that leap about. */
static bool has_frame_first(const Sightings *sightings) {
    enum { ROWS_TRIED = 2000, SMOOTHER = 3 };
    int count = sightings->count < ROWS_TRIED ? sightings->count : ROWS_TRIED;
    Sighting *items = NEW(Sighting, count);
    memcpy(items, sightings->items, count * sizeof *items);
    double as_read = mean_step(items, count);
    for (int i = 0; i < count; i++)
        items[i] = (Sighting){items[i].when, items[i].id, items[i].position, items[i].line};
    double swapped = mean_step(items, count);
    free(items);
    return SMOOTHER * swapped < as_read;
}

static bool find_frames(const Sightings *sightings, const char *name, Recording *recording,
                        Error *error) {
    double first = INFINITY, last = -INFINITY;
    for (int i = 0; i < sightings->count; i++) {
        first = fmin(first, sightings->items[i].when);
        last = fmax(last, sightings->items[i].when);
    }
    if (last - first > RECORDING_MAX_FRAMES || fmax(-first, last) > largest_frame)
        return BAD_INPUT(error, "%s: the frames run from %.0f to %.0f; at most %d can be read",
                         name, first, last, RECORDING_MAX_FRAMES);
    recording->first_frame = (int)first;
    recording->last_frame = (int)last;
    return true;
}

static bool height_varies(const Sightings *sightings) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < sightings->count; i++) {
        low = fmin(low, sightings->items[i].position.z);
        high = fmax(high, sightings->items[i].position.z);
    }
    return high > low;
}

static bool gather(Sightings *sightings, const char *name, double metres, Recording *recording,
                   Error *error) {
    qsort(sightings->items, sightings->count, sizeof(Sighting), compare_sightings);
    int individuals = 1;
    for (int i = 1; i < sightings->count; i++)
        individuals += sightings->items[i].id != sightings->items[i - 1].id;
    recording->samples = NEW(Sample, sightings->count);
    recording->trajectories = NEW(Trajectory, individuals);
    const Sighting *before = NULL;
    for (int i = 0; i < sightings->count; i++) {
        const Sighting *sighting = &sightings->items[i];
        Vec3 position = vec3_scale(sighting->position, metres);
        if (recording->dimensions == 2) position.z = 0;
        if (isnan(position.z)) continue;
        bool same = before && before->id == sighting->id;
        if (same && before->when == sighting->when) {
            if (bestiary_ground_distance(before->position, sighting->position) == 0) continue;
            return BAD_INPUT(error, "%s:%d: line %d has another position for this id and frame",
                             name, sighting->line, before->line);
        }
        Sample *sample = &recording->samples[recording->sample_count++];
        *sample = (Sample){(int)sighting->when, position};
        if (!same) recording->trajectories[recording->count++].samples = sample;
        recording->trajectories[recording->count - 1].count++;
        before = sighting;
    }
    return recording->count > 0 || BAD_INPUT(error, "%s: no position has a z", name);
}

static bool assemble(const Heading *heading, bool named, Sightings *sightings, const char *name,
                     const RecordingOptions *options, Recording *recording, Error *error) {
    const Columns *columns = &heading->columns;
    bool long_layout = columns->id != NO_COLUMN;
    if (!named && long_layout && options->layout == LAYOUT_FROM_FILE && has_frame_first(sightings))
        return BAD_INPUT(error,
                         "%s: the first column looks like the frame, not the id; add a header "
                         "such as \"frame id x y\", or give `layout: long` (--layout) if it is not",
                         name);
    double metres = 1;
    TRY(choose_unit(heading, name, options, &metres, &recording->in_pixels, error));
    bool in_seconds = columns->frame == NO_COLUMN && columns->time != NO_COLUMN;
    double stated = heading->fps > 0
                        ? heading->fps
                        : tidy_rate(in_seconds ? rate_of_times(sightings) : sightings->fps);
    TRY(choose_rate(stated, name, options, &recording->fps, error));
    if (in_seconds) TRY(times_to_frames(sightings, name, recording->fps, error));
    TRY(find_frames(sightings, name, recording, error));

    if (options->dimensions == 3 && columns->places[0].axes[2] == NO_COLUMN)
        return BAD_INPUT(error, "%s: 3 dimensions were asked for, but there is no z", name);
    bool z_is_stature = long_layout && (!named || heading->commented);
    recording->dimensions = !z_is_stature && height_varies(sightings) ? 3 : 2;
    if (options->dimensions) recording->dimensions = options->dimensions;
    return gather(sightings, name, metres, recording, error);
}

/* On the raw bytes, so that too much is refused before any of it is stored. */
static bool check_size(Bytes raw, const char *name, Error *error) {
    if (raw.size > RECORDING_MAX_BYTES)
        return BAD_INPUT(error, "%s: larger than %d MiB", name, RECORDING_MAX_BYTES >> 20);
    size_t counts[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < raw.size; i++) counts[raw.data[i]]++;
    if (counts['\n'] > RECORDING_MAX_SAMPLES || counts['\r'] > RECORDING_MAX_SAMPLES)
        return BAD_INPUT(error, "%s: more than %d lines", name, RECORDING_MAX_SAMPLES);
    return true;
}

bool recording_parse(Bytes raw, const char *name, const RecordingOptions *options,
                     Recording *recording, Error *error) {
    *recording = (Recording){0};
    TRY(check_size(raw, name, error));
    Buffer text = {0};
    Heading heading = {0};
    Sightings sightings = {0};
    Span *cells = NEW(Span, RECORDING_MAX_COLUMNS);
    bool ok = file_decode_text(raw, name, &text, error);
    Span all = {buffer_text(&text), buffer_text(&text) + text.size};
    ok = ok && heading_read(all, name, cells, &heading, error);
    bool named = heading.columns.place_count > 0;
    ok = ok && (named || rows_infer_columns(&heading, name, options, cells, error)) &&
         rows_read(&heading, name, options->trial, cells, &sightings, error) &&
         assemble(&heading, named, &sightings, name, options, recording, error);
    free(cells);
    free(sightings.items);
    free(heading.columns.places);
    buffer_free(&text);
    if (!ok) recording_free(recording);
    return ok;
}

bool recording_load(const RecordingOptions *options, Attachments *attachments, Recording *recording,
                    Error *error) {
    *recording = (Recording){0};
    Buffer contents = {0};
    Bytes raw = {0};
    bool ok = attachments ? attachments_get(attachments, options->file, &raw, error)
                          : file_read(options->file, RECORDING_MAX_BYTES, &contents, error);
    if (!attachments) raw = buffer_bytes(&contents);
    ok = ok && recording_parse(raw, options->file, options, recording, error);
    buffer_free(&contents);
    return ok;
}

void recording_free(Recording *recording) {
    free(recording->trajectories);
    free(recording->samples);
    *recording = (Recording){0};
}

/* The last sample at or before the frame, or else the first. */
static const Sample *sample_before(const Trajectory *trajectory, int frame) {
    long without_gaps = (long)frame - trajectory->samples[0].frame;
    if (without_gaps >= 0 && without_gaps < trajectory->count &&
        trajectory->samples[without_gaps].frame == frame)
        return &trajectory->samples[without_gaps];
    int low = 0, high = trajectory->count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (trajectory->samples[middle].frame <= frame)
            low = middle;
        else
            high = middle - 1;
    }
    return &trajectory->samples[low];
}

const Sample *trajectory_at(const Trajectory *trajectory, int frame) {
    const Sample *sample = sample_before(trajectory, frame);
    return sample->frame == frame ? sample : NULL;
}

Vec3 trajectory_position(const Trajectory *trajectory, int frame) {
    const Sample *sample = sample_before(trajectory, frame);
    if (sample->frame >= frame || sample == &trajectory->samples[trajectory->count - 1])
        return sample->position;
    double share = (double)(frame - sample->frame) / (sample[1].frame - sample->frame);
    return vec3_add_scaled(sample->position, vec3_sub(sample[1].position, sample->position), share);
}
