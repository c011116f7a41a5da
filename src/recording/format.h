/* What a file format's reader hands on: positions as the file has them, in its own units and order,
 * and what the file says about itself. recording.c makes a Recording of that. */
#pragma once

#include "recording/recording.h"

/* Where one body part of one individual was seen. */
typedef struct {
    double id;
    double frame, time; /* time is in s; either may be NaN */
    Vec3 position;
    int part; /* its number among RawTracks.parts */
    int line; /* or row, for messages */
} Observation;

typedef struct {
    const char *name; /* of the file, for messages */
    const RecordingOptions *options;
    Buffer warnings; /* whole lines */

    Observation *items;
    int count, capacity;
    json_t *parts; /* from names to numbers; "" is the individual as a whole, and number 0 */

    bool has_frames, has_times, has_z;
    bool z_is_stature;      /* as in pedestrian archives: no third dimension */
    bool footsteps;         /* times are those of each person's own steps, and not of frames */
    double time_resolution; /* s: the last decimal place that times are written to */
    double fps;             /* as stated; else 0 */
    LengthUnit unit;        /* as stated */
    LengthUnit usual_unit;  /* of the program that wrote the file, unless the user knows better */
} RawTracks;

/* A format that is known by its first bytes. Each file in formats/ defines one, and the build
 * gathers them. Any other file is read as a table of text. */
typedef struct {
    const char *name;
    bool (*recognises)(Bytes file);
    bool (*read)(Bytes file, RawTracks *tracks, Error *error);
} RecordingFormat;

extern const RecordingFormat *const recording_formats[]; /* ends with NULL */

RawTracks raw_tracks_open(const char *name, const RecordingOptions *options);
void raw_tracks_free(RawTracks *tracks);

/* Leaves out an observation whose x or y is NaN. Refuses numbers that make no sense, and too many.
 */
bool raw_tracks_add(RawTracks *tracks, Observation observation, Error *error);

/* The number of the body part with this name, which becomes known if it is new. */
int raw_tracks_part(RawTracks *tracks, const char *name);

PRINTF_LIKE(2, 3) void raw_tracks_warn(RawTracks *tracks, const char *format, ...);

/* By individual, then part, then frame or time. A track is then a run of one id and part. */
void raw_tracks_sort(RawTracks *tracks);

static inline bool same_track(const Observation *a, const Observation *b) {
    return a->id == b->id && a->part == b->part;
}

/* Removes the observations whose x has been set to NaN, and gives how many there were. */
int raw_tracks_compact(RawTracks *tracks);

/* From the lowest z to the highest. */
double raw_tracks_height_range(const RawTracks *tracks);
