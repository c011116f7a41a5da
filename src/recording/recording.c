#include "recording/recording.h"

#include <stdlib.h>

#include "base/file.h"
#include "recording/body_parts.h"
#include "recording/gzip.h"
#include "recording/plausibility.h"
#include "recording/table/table.h"
#include "recording/timing.h"

const char *const recording_unit_names[] = {"from-file", "m", "cm", "mm", "px", "ft", NULL};
const char *const recording_layout_names[] = {"from-file", "long", "wide", NULL};
const Setting recording_settings[] = {RECORDING_ROWS, {0}};

static bool read_format(Bytes file, RawTracks *tracks, Error *error) {
    for (const RecordingFormat *const *format = recording_formats; *format; format++) {
        if (!(*format)->recognises(file)) continue;
        const RecordingOptions *options = tracks->options;
        if (options->columns || options->layout || options->trial)
            return BAD_INPUT(error, "%s is %s, so `columns`, `layout` and `trial` do not apply",
                             tracks->name, (*format)->name);
        return (*format)->read(file, tracks, error);
    }
    return table_read(file, tracks, error);
}

static bool read_file(Bytes file, RawTracks *tracks, Error *error) {
    if (file.size > RECORDING_MAX_BYTES)
        return BAD_INPUT(error, "%s: larger than %d MiB", tracks->name, RECORDING_MAX_BYTES >> 20);
    Buffer expanded = {0};
    const bool ok = gzip_recognises(file)
                        ? gzip_expand(file, tracks->name, RECORDING_MAX_BYTES, &expanded, error) &&
                              read_format(buffer_bytes(&expanded), tracks, error)
                        : read_format(file, tracks, error);
    buffer_free(&expanded);
    return ok && (tracks->count > 0 || BAD_INPUT(error, "%s: no positions", tracks->name));
}

static bool choose_unit(RawTracks *tracks, double *metres, bool *in_pixels, Error *error) {
    static const double lengths[] = {
        [UNIT_M] = 1, [UNIT_CM] = 0.01, [UNIT_MM] = 0.001, [UNIT_PX] = 1, [UNIT_FT] = 0.3048};
    const RecordingOptions *options = tracks->options;
    const LengthUnit unit = options->unit != UNIT_FROM_FILE  ? options->unit
                            : tracks->unit != UNIT_FROM_FILE ? tracks->unit
                                                             : tracks->usual_unit;
    if (unit == UNIT_FROM_FILE)
        return BAD_INPUT(error,
                         "%s: the file does not state its unit; give `unit` (--unit) as m, cm, mm, "
                         "ft or px",
                         tracks->name);
    if (tracks->unit != UNIT_FROM_FILE && tracks->unit != unit)
        return BAD_INPUT(error, "%s: the file states the unit %s, but %s was given", tracks->name,
                         recording_unit_names[tracks->unit], recording_unit_names[unit]);
    const bool scaled = options->scale > 0;
    if (scaled && unit != UNIT_PX)
        return BAD_INPUT(error, "%s: a scale goes with the unit px, but the unit is %s",
                         tracks->name, recording_unit_names[unit]);
    tracks->unit = unit;
    *in_pixels = unit == UNIT_PX && !scaled;
    *metres = scaled ? options->scale : lengths[unit];
    return true;
}

/* A row that is simply there twice does no harm. */
static bool drop_repeats(RawTracks *tracks, Error *error) {
    const Observation *before = tracks->items;
    for (Observation *seen = tracks->items + 1; seen < tracks->items + tracks->count; seen++) {
        if (!same_track(before, seen) || before->frame != seen->frame) {
            before = seen;
            continue;
        }
        if (bestiary_ground_distance(before->position, seen->position) != 0)
            return BAD_INPUT(error,
                             "%s:%d: line %d has another position for this id and frame. If "
                             "another column tells individuals apart, name it with `columns` "
                             "(--columns), as id=NAME",
                             tracks->name, seen->line, before->line);
        seen->position.x = NAN;
    }
    raw_tracks_compact(tracks);
    return true;
}

static bool choose_dimensions(RawTracks *tracks, int *dimensions, Error *error) {
    if (tracks->options->dimensions == 3 && !tracks->has_z)
        return BAD_INPUT(error, "%s: 3 dimensions were asked for, but there is no z", tracks->name);
    *dimensions = !tracks->z_is_stature && raw_tracks_height_range(tracks) > 0 ? 3 : 2;
    if (tracks->options->dimensions) *dimensions = tracks->options->dimensions;
    for (Observation *seen = tracks->items; seen < tracks->items + tracks->count; seen++) {
        if (*dimensions == 2) seen->position.z = 0;
        if (isnan(seen->position.z)) seen->position.x = NAN;
    }
    raw_tracks_compact(tracks);
    return tracks->count > 0 || BAD_INPUT(error, "%s: no position has a z", tracks->name);
}

static void count_frames(Recording *recording) {
    recording->first_frame = INT32_MAX;
    recording->last_frame = INT32_MIN;
    for (int i = 0; i < recording->sample_count; i++) {
        const int frame = recording->samples[i].frame;
        if (frame < recording->first_frame) recording->first_frame = frame;
        if (frame > recording->last_frame) recording->last_frame = frame;
    }
    bool *seen = NEW(bool, recording->last_frame - recording->first_frame + 1);
    for (int i = 0; i < recording->sample_count; i++) {
        bool *frame = &seen[recording->samples[i].frame - recording->first_frame];
        recording->frame_count += !*frame;
        *frame = true;
    }
    free(seen);
}

static void gather(const RawTracks *tracks, double metres, Recording *recording) {
    int individuals = 1;
    for (int i = 1; i < tracks->count; i++)
        individuals += tracks->items[i].id != tracks->items[i - 1].id;
    recording->samples = NEW(Sample, tracks->count);
    recording->trajectories = NEW(Trajectory, individuals);
    for (int i = 0; i < tracks->count; i++) {
        const Observation *seen = &tracks->items[i];
        Sample *sample = &recording->samples[recording->sample_count++];
        *sample = (Sample){(int)seen->frame, vec3_scale(seen->position, metres)};
        if (i == 0 || seen[-1].id != seen->id)
            recording->trajectories[recording->count++].samples = sample;
        recording->trajectories[recording->count - 1].count++;
    }
    count_frames(recording);
}

static void summarise(const RawTracks *tracks, const Buffer *point, Recording *recording) {
    buffer_print(
        &recording->summary, "%s: %d individual%s in %d frame%s, at %g a second, in %s%s%s",
        tracks->name, recording->count, recording->count == 1 ? "" : "s", recording->frame_count,
        recording->frame_count == 1 ? "" : "s", recording->fps, recording_unit_names[tracks->unit],
        point->size ? "; each is " : "", buffer_text(point));
    buffer_append(&recording->warnings, tracks->warnings.data, tracks->warnings.size);
}

static bool assemble(RawTracks *tracks, Buffer *point, Recording *recording, Error *error) {
    double metres = 1;
    TRY(choose_unit(tracks, &metres, &recording->in_pixels, error));
    TRY(timing_number_frames(tracks, &recording->fps, error));
    TRY(choose_dimensions(tracks, &recording->dimensions, error));
    TRY(drop_repeats(tracks, error));
    plausibility_drop_placeholders(tracks);
    TRY(body_parts_merge(tracks, point, error));
    plausibility_warn_of_jumps(tracks);
    recording->frame_step = timing_frame_step(tracks);
    TRY(plausibility_check_frame_step(tracks, recording->frame_step, recording->fps, error));
    if (tracks->options->of_people && !recording->in_pixels)
        plausibility_warn_of_people(tracks, metres, recording->fps);
    gather(tracks, metres, recording);
    summarise(tracks, point, recording);
    return true;
}

bool recording_parse(Bytes raw, const char *name, const RecordingOptions *options,
                     Recording *recording, Error *error) {
    *recording = (Recording){0};
    RawTracks tracks = raw_tracks_open(name, options);
    Buffer point = {0};
    const bool ok = read_file(raw, &tracks, error) && assemble(&tracks, &point, recording, error);
    buffer_free(&point);
    raw_tracks_free(&tracks);
    if (!ok) recording_free(recording);
    return ok;
}

static bool load_attached(RecordingOptions options, Attachments *attachments, Recording *recording,
                          Error *error) {
    Bytes raw;
    options.lenient = attachments->stored;
    TRY(attachments_get(attachments, options.file, &raw, error));
    TRY(recording_parse(raw, options.file, &options, recording, error));
    attachments_note(attachments, buffer_text(&recording->summary));
    attachments_note(attachments, buffer_text(&recording->warnings));
    return true;
}

bool recording_load(const RecordingOptions *options, Attachments *attachments, Recording *recording,
                    Error *error) {
    *recording = (Recording){0};
    if (attachments) return load_attached(*options, attachments, recording, error);
    Buffer contents = {0};
    const bool ok =
        file_read(options->file, RECORDING_MAX_BYTES, &contents, error) &&
        recording_parse(buffer_bytes(&contents), options->file, options, recording, error);
    buffer_free(&contents);
    return ok;
}

void recording_free(Recording *recording) {
    free(recording->trajectories);
    free(recording->samples);
    buffer_free(&recording->summary);
    buffer_free(&recording->warnings);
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
