#include "recording/format.h"

#include <stdlib.h>

static const double largest_value = 1e13;

RawTracks raw_tracks_open(const char *name, const RecordingOptions *options) {
    return (RawTracks){.name = name, .options = options, .parts = json_pack("{si}", "", 0)};
}

void raw_tracks_free(RawTracks *tracks) {
    free(tracks->items);
    json_decref(tracks->parts);
    buffer_free(&tracks->warnings);
}

bool raw_tracks_add(RawTracks *tracks, Observation observation, Error *error) {
    const Vec3 at = observation.position;
    if (isnan(at.x) || isnan(at.y)) return true;
    if (fmax(fmax(fabs(at.x), fabs(at.y)), fabs(at.z)) > largest_value)
        return BAD_INPUT(error, "%s:%d: a coordinate is above 1e13", tracks->name,
                         observation.line);
    if (!isfinite(observation.id) ||
        (tracks->has_frames && observation.frame != floor(observation.frame)))
        return BAD_INPUT(error, "%s:%d: expected an id, and a whole number as the frame",
                         tracks->name, observation.line);
    if (tracks->count == RECORDING_MAX_SAMPLES)
        return BAD_INPUT(error, "%s: more than %d positions", tracks->name, RECORDING_MAX_SAMPLES);
    if (tracks->count == tracks->capacity) {
        tracks->capacity = 2 * tracks->capacity + 1024;
        tracks->items = memory_resize(tracks->items, tracks->capacity, sizeof(Observation));
    }
    tracks->items[tracks->count++] = observation;
    return true;
}

int raw_tracks_part(RawTracks *tracks, const char *name) {
    if (!json_object_get(tracks->parts, name))
        json_object_set_new_nocheck(tracks->parts, name,
                                    json_integer((json_int_t)json_object_size(tracks->parts)));
    return (int)json_integer_value(json_object_get(tracks->parts, name));
}

void raw_tracks_warn(RawTracks *tracks, const char *format, ...) {
    buffer_print(&tracks->warnings, "%s: ", tracks->name);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(&tracks->warnings, format, arguments);
    va_end(arguments);
    buffer_print(&tracks->warnings, "\n");
}

static int order_of(double a, double b) {
    return (a > b) - (a < b);
}

static int compare_observations(const void *first, const void *second) {
    const Observation *a = first, *b = second;
    if (a->id != b->id) return order_of(a->id, b->id);
    if (a->part != b->part) return a->part - b->part;
    const int order = isnan(a->frame) ? order_of(a->time, b->time) : order_of(a->frame, b->frame);
    return order ? order : a->line - b->line;
}

void raw_tracks_sort(RawTracks *tracks) {
    if (tracks->count)
        qsort(tracks->items, tracks->count, sizeof(Observation), compare_observations);
}

int raw_tracks_compact(RawTracks *tracks) {
    const int before = tracks->count;
    tracks->count = 0;
    for (int i = 0; i < before; i++)
        if (!isnan(tracks->items[i].position.x)) tracks->items[tracks->count++] = tracks->items[i];
    return before - tracks->count;
}

double raw_tracks_height_range(const RawTracks *tracks) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < tracks->count; i++) {
        low = fmin(low, tracks->items[i].position.z);
        high = fmax(high, tracks->items[i].position.z);
    }
    return fmax(high - low, 0);
}
