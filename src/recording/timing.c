#include "recording/timing.h"

#include <stdlib.h>

#include "base/numbers.h"

static const double lowest_fps = 1e-3, highest_fps = 1e5, largest_frame = 1e9;
static const double footstep_fps = 25;
static const double agreement = 0.01; /* of a stated and a given rate, as a share */
static const double jitter = 0.3;     /* frames by which a time may miss its frame */

/* A rate that is measured from rounded times, and the share by which it may be off. */
typedef struct {
    double fps, uncertainty;
} MeasuredRate;

/* Cameras and simulators mostly run at whole rates, so a rate that could be one is taken as it. */
static double tidy_rate(MeasuredRate rate) {
    const double room = fmin(fmax(5e-4, rate.uncertainty), agreement) * rate.fps;
    return fabs(rate.fps - round(rate.fps)) < room ? round(rate.fps) : rate.fps;
}

static bool choose_rate(const RawTracks *tracks, MeasuredRate measured, double *fps, Error *error) {
    const double stated = tracks->fps > 0 ? tracks->fps : tidy_rate(measured);
    const double room = tracks->fps > 0 ? agreement : fmin(agreement + measured.uncertainty, 0.1);
    *fps = tracks->options->fps > 0 ? tracks->options->fps : stated;
    if (*fps == 0) {
        const int step = timing_frame_step(tracks);
        if (step == 1)
            return BAD_INPUT(error,
                             "%s: the file does not state its frame rate; give `fps` (--fps)",
                             tracks->name);
        return BAD_INPUT(error,
                         "%s: the file does not state its frame rate; give `fps` (--fps). Its "
                         "frames step by %d, so that is %d times its samples a second",
                         tracks->name, step, step);
    }
    if (stated > 0 && fabs(*fps - stated) > room * stated)
        return BAD_INPUT(error, "%s: the file has %g frames a second, but %g was given",
                         tracks->name, stated, *fps);
    if (!(*fps >= lowest_fps && *fps <= highest_fps))
        return BAD_INPUT(error, "%s: %g frames a second is outside %g to %g", tracks->name, *fps,
                         lowest_fps, highest_fps);
    return true;
}

int timing_frame_step(const RawTracks *tracks) {
    int64_t step = 0;
    for (int i = 1; i < tracks->count && step != 1; i++) {
        const Observation *now = &tracks->items[i];
        if (!same_track(now - 1, now) || !(now->frame - now[-1].frame <= largest_frame)) continue;
        for (int64_t gap = (int64_t)(now->frame - now[-1].frame); gap;) { /* Euclid's algorithm */
            const int64_t rest = step % gap;
            step = gap;
            gap = rest;
        }
    }
    return step ? (int)step : 1;
}

/* ---- Files with frames, and perhaps times ---- */

/* The line through the first and the last frame's times gives the rate, and every other time should
 * lie on it. A camera's clock may wander a little, which is only worth a warning. */
static bool check_times(RawTracks *tracks, MeasuredRate *rate, Error *error) {
    const Observation *first = NULL, *last = NULL, *end = tracks->items + tracks->count;
    for (const Observation *seen = tracks->items; seen < end; seen++) {
        if (isnan(seen->time)) continue;
        if (!first || seen->frame < first->frame) first = seen;
        if (!last || seen->frame > last->frame) last = seen;
    }
    if (!first || last->frame == first->frame) return true;
    const double seconds = last->time - first->time, frames = last->frame - first->frame;
    if (seconds > 0) *rate = (MeasuredRate){frames / seconds, tracks->time_resolution / seconds};

    const Observation *worst = last;
    double miss = fmax(0, -seconds);
    for (const Observation *seen = tracks->items; seen < end; seen++) {
        const double expected = first->time + (seen->frame - first->frame) * seconds / frames;
        if (!(fabs(seen->time - expected) > miss)) continue;
        miss = fabs(seen->time - expected);
        worst = seen;
    }
    if (miss <= 1.5 * fabs(seconds) / frames + tracks->time_resolution) return true;
    if (miss > 2 * agreement * seconds && !tracks->options->lenient)
        return BAD_INPUT(error,
                         "%s:%d: times and frames disagree: frame %.0f is at %g s, but frames %.0f "
                         "and %.0f are at %g and %g s. Name the column to trust with `columns` "
                         "(--columns), as time=NAME or frame=NAME",
                         tracks->name, worst->line, worst->frame, worst->time, first->frame,
                         last->frame, first->time, last->time);
    raw_tracks_warn(tracks,
                    "times are up to %.3g s off an even frame rate, as on line %d; the frames "
                    "are used",
                    miss, worst->line);
    return true;
}

static bool keep_frames(RawTracks *tracks, double *fps, Error *error) {
    MeasuredRate measured = {0};
    if (tracks->has_times) TRY(check_times(tracks, &measured, error));
    if (tracks->fps > 0 && measured.fps > 0 && !tracks->options->lenient &&
        fabs(measured.fps / tracks->fps - 1) > agreement + measured.uncertainty)
        return BAD_INPUT(error, "%s: the file states %g frames a second, but its times give %g",
                         tracks->name, tracks->fps, measured.fps);
    raw_tracks_sort(tracks);
    return choose_rate(tracks, measured, fps, error);
}

/* ---- Files with evenly spaced times ---- */

/* The distinct times, in rising order, and the median gap between them. */
typedef struct {
    double *times;
    int count;
    double usual_gap;
} Timeline;

static Timeline timeline_of(const RawTracks *tracks) {
    Timeline line = {.times = NEW(double, tracks->count), .count = 1};
    for (int i = 0; i < tracks->count; i++) line.times[i] = tracks->items[i].time;
    numbers_quantile(line.times, tracks->count, 0); /* sorts them */
    double *gaps = NEW(double, tracks->count);
    for (int i = 1; i < tracks->count; i++) {
        if (line.times[i] == line.times[line.count - 1]) continue;
        gaps[line.count - 1] = line.times[i] - line.times[line.count - 1];
        line.times[line.count++] = line.times[i];
    }
    line.usual_gap = numbers_quantile(gaps, line.count - 1, 0.5);
    free(gaps);
    return line;
}

/* Simulators write a last row when they stop, between two frames. */
static void drop_closing_time(RawTracks *tracks, Timeline *line) {
    if (line->count < 4) return;
    const double last = line->times[line->count - 1], gap = last - line->times[line->count - 2];
    if (line->usual_gap - gap <= fmax(0.1 * line->usual_gap, 1.5 * tracks->time_resolution)) return;
    for (int i = 0; i < tracks->count; i++)
        if (tracks->items[i].time == last) tracks->items[i].position.x = NAN;
    raw_tracks_compact(tracks);
    line->count--;
}

/* Gaps of one frame give a first rate. With that, the frames in the longer gaps can be counted too,
 * and the whole span gives the rate closely enough to tell 30.01 from 30. */
static MeasuredRate rate_of_times(const Timeline *line, double resolution) {
    double frames = 0, seconds = 0;
    for (int i = 1; i < line->count; i++) {
        const double gap = line->times[i] - line->times[i - 1];
        if (gap >= 1.5 * line->usual_gap) continue;
        frames++;
        seconds += gap;
    }
    if (seconds == 0) return (MeasuredRate){0};
    const double rough = frames / seconds, span = line->times[line->count - 1] - line->times[0];
    frames = 0;
    for (int i = 1; i < line->count; i++)
        frames += round((line->times[i] - line->times[i - 1]) * rough);
    const double fps = fabs(frames / span - rough) < agreement * rough ? frames / span : rough;
    return (MeasuredRate){fps, resolution / span};
}

/* The first time that falls between two frames at this rate; NaN if none does. */
static double time_off_frames(const Timeline *line, double fps) {
    for (int i = 1; i < line->count; i++) {
        const double frames = (line->times[i] - line->times[0]) * fps;
        if (fabs(frames - round(frames)) > jitter) return line->times[i];
    }
    return NAN;
}

static bool fit_rate(RawTracks *tracks, const Timeline *line, double *fps, Error *error) {
    const MeasuredRate measured = rate_of_times(line, tracks->time_resolution);
    TRY(choose_rate(tracks, measured, fps, error));
    const double stray = time_off_frames(line, *fps);
    if (isnan(stray)) return true;
    if (fabs(measured.fps - *fps) <= agreement * *fps &&
        isnan(time_off_frames(line, measured.fps))) {
        *fps = measured.fps;
        return true;
    }
    const Observation *seen = tracks->items;
    while (seen->time != stray) seen++;
    return BAD_INPUT(error,
                     "%s:%d: the time %g falls between frames at %g a second; times must be evenly "
                     "spaced",
                     tracks->name, seen->line, stray, *fps);
}

static bool frames_from_times(RawTracks *tracks, double *fps, Error *error) {
    Timeline line = timeline_of(tracks);
    drop_closing_time(tracks, &line);
    const bool ok = fit_rate(tracks, &line, fps, error);
    const double start = line.times[0];
    free(line.times);
    TRY(ok);
    const double first = fabs(start * *fps) < largest_frame / 2 ? round(start * *fps) : 0;
    for (int i = 0; i < tracks->count; i++)
        tracks->items[i].frame = first + round((tracks->items[i].time - start) * *fps);
    raw_tracks_sort(tracks);
    return true;
}

/* ---- Files with a row for each footstep ---- */

/* Adds the frames from `from` up to `to`, moving in a straight line. A frame at the very time of
 * `to` is left to the next step, unless the track ends here. */
static bool sample_step(RawTracks *tracks, const Observation *from, const Observation *to,
                        bool is_last, double fps, Error *error) {
    const double slack = 1e-6; /* frames; for times such as 0.4 that binary cannot hold */
    const double first = ceil(from->time * fps - slack);
    const double end = is_last ? floor(to->time * fps + slack) + 1 : ceil(to->time * fps - slack);
    if (fmax(-first, end) > largest_frame || end - first > RECORDING_MAX_SAMPLES)
        return BAD_INPUT(error, "%s:%d: a step runs from %g to %g s, which is too many frames",
                         tracks->name, to->line, from->time, to->time);
    for (int frame = (int)first; frame < (int)end; frame++) {
        const double seconds = to->time - from->time;
        const double share = seconds > 0 ? (frame / fps - from->time) / seconds : 1;
        Observation seen = *from;
        seen.frame = frame;
        seen.position = vec3_add_scaled(from->position, vec3_sub(to->position, from->position),
                                        fmax(0, fmin(share, 1)));
        TRY(raw_tracks_add(tracks, seen, error));
    }
    return true;
}

static bool sample_footsteps(RawTracks *tracks, double *fps, Error *error) {
    *fps = tracks->options->fps > 0 ? tracks->options->fps : footstep_fps;
    raw_tracks_sort(tracks);
    Observation *steps = tracks->items;
    const int count = tracks->count;
    tracks->items = NULL;
    tracks->count = tracks->capacity = 0;
    bool ok = true;
    for (int i = 1; ok && i < count; i++) {
        const bool is_last = i + 1 == count || !same_track(&steps[i], &steps[i + 1]);
        if (same_track(&steps[i - 1], &steps[i]))
            ok = sample_step(tracks, &steps[i - 1], &steps[i], is_last, *fps, error);
    }
    free(steps);
    return ok && (tracks->count > 0 ||
                  BAD_INPUT(error, "%s: nobody's steps last as long as a frame", tracks->name));
}

bool timing_number_frames(RawTracks *tracks, double *fps, Error *error) {
    TRY(tracks->footsteps    ? sample_footsteps(tracks, fps, error)
        : tracks->has_frames ? keep_frames(tracks, fps, error)
                             : frames_from_times(tracks, fps, error));
    double first = INFINITY, last = -INFINITY;
    for (int i = 0; i < tracks->count; i++) {
        first = fmin(first, tracks->items[i].frame);
        last = fmax(last, tracks->items[i].frame);
    }
    if (last - first <= RECORDING_MAX_FRAMES && fmax(-first, last) <= largest_frame) return true;
    return BAD_INPUT(error, "%s: the frames run from %.0f to %.0f; at most %d can be read",
                     tracks->name, first, last, RECORDING_MAX_FRAMES);
}
