#include "recording/plausibility.h"

#include <stdlib.h>

#include "base/numbers.h"

/* As multiples of a brisk step. A placeholder is suspect already, and so needs less to convict. */
static const double placeholder_leap = 5, impossible_leap = 10;
/* As shares of the scene's diagonal: a jump is at least the first, so that one dart of a resting
 * animal is none, and no real track usually moves by the second in a frame. */
static const double least_jump = 0.05, wild_step = 0.15;
static const double sprint = 10, storey = 2.2; /* m/s, m */
enum { STEPS_TO_JUDGE = 20 };

static bool is_placeholder(const Observation *seen) {
    return seen->position.x == seen->position.y &&
           (seen->position.x == 0 || seen->position.x == -1);
}

static double distance_between(const Observation *a, const Observation *b) {
    return bestiary_ground_distance(a->position, b->position);
}

/* Per frame, from the observation before. */
static double step_to(const Observation *seen) {
    return distance_between(seen - 1, seen) / fmax(1, seen->frame - seen[-1].frame);
}

typedef struct {
    int count;
    double median, brisk; /* per frame; three steps in four are shorter than a brisk one */
} StepLengths;

/* Of the steps that go anywhere. */
static StepLengths step_lengths(const RawTracks *tracks) {
    double *steps = NEW(double, tracks->count);
    StepLengths lengths = {0};
    for (const Observation *seen = tracks->items + 1; seen < tracks->items + tracks->count; seen++)
        if (same_track(seen - 1, seen) && !is_placeholder(seen - 1) && !is_placeholder(seen) &&
            step_to(seen) > 0)
            steps[lengths.count++] = step_to(seen);
    lengths.median = numbers_quantile(steps, lengths.count, 0.5);
    lengths.brisk = numbers_quantile(steps, lengths.count, 0.75);
    free(steps);
    return lengths;
}

/* Whether the run of placeholders from `first` to before `end` is a leap from all that adjoins it.
 * A track of nothing else is an individual who was never seen, if the file is a tracker's. */
static bool is_leap(const RawTracks *tracks, const Observation *first, const Observation *end,
                    double brisk) {
    const bool before = first > tracks->items && same_track(first - 1, first);
    const bool after = end < tracks->items + tracks->count && same_track(end - 1, end);
    if (!before && !after) return tracks->options->unit == UNIT_PX || tracks->unit == UNIT_PX;
    return (!before || step_to(first) > placeholder_leap * brisk) &&
           (!after || step_to(end) > placeholder_leap * brisk);
}

void plausibility_drop_placeholders(RawTracks *tracks) {
    Observation *const last = tracks->items + tracks->count, *seen = tracks->items;
    while (seen < last && !is_placeholder(seen)) seen++;
    if (seen == last) return;
    const StepLengths lengths = step_lengths(tracks);
    if (lengths.count == 0) return;

    Observation example = {0};
    while (seen < last) {
        Observation *end = seen + 1;
        if (is_placeholder(seen)) {
            while (end < last && same_track(seen, end) && is_placeholder(end)) end++;
            const bool lost = is_leap(tracks, seen, end, lengths.brisk);
            if (lost && !example.line) example = *seen;
            for (; lost && seen < end; seen++) seen->position.x = NAN;
        }
        seen = end;
    }
    const int dropped = raw_tracks_compact(tracks);
    if (dropped)
        raw_tracks_warn(tracks,
                        "a track jumps to exactly (%g, %g), as on line %d; %d such position%s "
                        "taken as missing",
                        example.position.x, example.position.y, example.line, dropped,
                        dropped == 1 ? " is" : "s are");
}

static double diagonal_of(const RawTracks *tracks) {
    Vec3 low = tracks->items[0].position, high = low;
    for (int i = 1; i < tracks->count; i++) {
        const Vec3 at = tracks->items[i].position;
        low = (Vec3){fmin(low.x, at.x), fmin(low.y, at.y), 0};
        high = (Vec3){fmax(high.x, at.x), fmax(high.y, at.y), 0};
    }
    return bestiary_ground_distance(low, high);
}

void plausibility_warn_of_jumps(RawTracks *tracks) {
    const StepLengths lengths = step_lengths(tracks);
    if (lengths.count < STEPS_TO_JUDGE) return;
    const double diagonal = diagonal_of(tracks);
    if (lengths.median > wild_step * diagonal) {
        raw_tracks_warn(
            tracks,
            "the tracks jump across %.0f%% of the scene in a usual frame; check which "
            "columns hold the id and the frame, and name them with `columns` (--columns)",
            100 * lengths.median / diagonal);
        return;
    }
    const Observation *longest = NULL;
    int count = 0;
    for (const Observation *seen = tracks->items + 1; seen < tracks->items + tracks->count;
         seen++) {
        if (!same_track(seen - 1, seen) || step_to(seen) <= impossible_leap * lengths.brisk ||
            distance_between(seen - 1, seen) < least_jump * diagonal)
            continue;
        count++;
        if (!longest || step_to(seen) > step_to(longest)) longest = seen;
    }
    if (longest)
        raw_tracks_warn(tracks,
                        "%d impossible jump%s, such as on line %d, where a track moves %.0f times "
                        "as far as in a usual frame; the figures include %s",
                        count, count == 1 ? "" : "s", longest->line,
                        step_to(longest) / lengths.median, count == 1 ? "it" : "them");
}

bool plausibility_check_frame_step(RawTracks *tracks, int step, double fps, Error *error) {
    const bool rate_is_the_users = tracks->fps == 0 && !tracks->has_times;
    const bool falls_apart = tracks->options->of_people && step / fps > LONGEST_BRIDGED_GAP;
    if (step == 1 || (!rate_is_the_users && !falls_apart)) return true;
    Buffer text = {0};
    buffer_print(&text, "its frames step by %d, so at %g frames a second every gap is %g s", step,
                 fps, step / fps);
    if (falls_apart) buffer_print(&text, ", too long to follow anyone across");
    if (rate_is_the_users && step / fps < 1)
        buffer_print(&text, "; `fps` (--fps) counts frame numbers, and not samples");
    else if (rate_is_the_users)
        buffer_print(&text, ". If it has %g samples a second, `fps` (--fps) should be %g", fps,
                     step * fps);
    const bool refused = falls_apart && !tracks->options->lenient;
    if (refused)
        error_set(error, ERROR_INPUT, "%s: %s", tracks->name, buffer_text(&text));
    else
        raw_tracks_warn(tracks, "%s", buffer_text(&text));
    buffer_free(&text);
    return !refused;
}

void plausibility_warn_of_people(RawTracks *tracks, double metres, double fps) {
    const StepLengths lengths = step_lengths(tracks);
    const double speed = lengths.median * metres * fps;
    if (lengths.count >= STEPS_TO_JUDGE && speed > sprint)
        raw_tracks_warn(
            tracks, "its people mostly move at %.3g m/s; check the unit and the frame rate", speed);
    const double rise = raw_tracks_height_range(tracks) * metres;
    if (rise > storey)
        raw_tracks_warn(tracks,
                        "its heights differ by %.3g m, but all its people are measured as if on "
                        "one floor",
                        rise);
}
