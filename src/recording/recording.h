/* Recorded tracks of people or animals, from any of the formats that docs/recordings.md lists. A
 * unit or a frame rate comes from the file, its format or the user, and is never guessed from the
 * data. */
#pragma once

#include "base/attachments.h"
#include "base/settings.h"
#include "base/vector.h"

enum {
    RECORDING_MAX_BYTES = 128 << 20,
    RECORDING_MAX_SAMPLES = 5000000, /* and as many lines */
    RECORDING_MAX_COLUMNS = 30001,
    RECORDING_MAX_FRAMES = 10000000, /* from the first to the last */
};

/* In s: a person's track that breaks off for longer is not interpolated. */
#define LONGEST_BRIDGED_GAP 2.0

typedef enum { UNIT_FROM_FILE, UNIT_M, UNIT_CM, UNIT_MM, UNIT_PX, UNIT_FT } LengthUnit;

typedef enum {
    LAYOUT_FROM_FILE,
    LAYOUT_LONG, /* a row for each individual and frame: id, frame, x, y and perhaps z */
    LAYOUT_WIDE  /* a row for each frame: the frame, then the coordinates of each individual */
} RecordingLayout;

/* The `recording:` section. In a zeroed struct, everything is left to the file. */
typedef struct {
    const char *file;
    LengthUnit unit;
    double scale; /* metres per pixel; without it (0 or NaN), pixels stay pixels */
    double fps;   /* 0 or NaN: from the file */
    RecordingLayout layout;
    int dimensions;      /* 2 or 3; 0: from the file */
    int trial;           /* which trial of a track CSV, or which arena, counted from 0 */
    const char *columns; /* "id=2,frame=1,x=3,y=5"; NULL: from the header */
    const char *point;   /* a body part; NULL: the mean of all */
    bool of_people;      /* it is to be measured as pedestrians on one floor */
    bool
        lenient; /* the file is part of a stored run, which has to open: doubts are only warnings */
} RecordingOptions;

/* Its rows. To add more, embed RecordingOptions first in a struct and use settings_join, or start
 * a table with RECORDING_ROWS. */
extern const Setting recording_settings[];
extern const char *const recording_unit_names[], *const recording_layout_names[];

#define RECORDING_ROWS                                                                     \
    {.name = "file",                                                                       \
     .type = SETTING_TEXT,                                                                 \
     .offset = offsetof(RecordingOptions, file),                                           \
     .required = true,                                                                     \
     .help = "recorded tracks, in any format of `measure`"},                               \
        CHOICE_ROW(RecordingOptions, unit, "from-file", recording_unit_names,              \
                   "the unit of the coordinates"),                                         \
        REAL_ROW(RecordingOptions, scale, NULL, "m/px", 1e-9, 1e6, "the size of a pixel"), \
        REAL_ROW(RecordingOptions, fps, NULL, "1/s", 1e-3, 1e5,                            \
                 "frames a second, if the file does not say"),                             \
        CHOICE_ROW(RecordingOptions, layout, "from-file", recording_layout_names,          \
                   "long: a row per individual and frame; wide: a row per frame"),         \
        INTEGER_ROW(RecordingOptions, dimensions, NULL, NULL, 2, 3,                        \
                    "coordinates per individual, if the file does not say"),               \
        INTEGER_ROW(RecordingOptions, trial, "0", NULL, 0, 1e6,                            \
                    "which trial of a track CSV, or which arena"),                         \
        TEXT_ROW(RecordingOptions, columns, NULL,                                          \
                 "which column holds what: id=2,frame=1,x=3,y=4"),                         \
        TEXT_ROW(RecordingOptions, point, NULL,                                            \
                 "the body part to follow; by default the mean of all")

typedef struct {
    int frame;     /* its time is frame / fps */
    Vec3 position; /* z is 0 in two dimensions */
} Sample;

/* One individual. Frames rise, and may have gaps. There is at least one sample. */
typedef struct {
    const Sample *samples;
    int count;
} Trajectory;

typedef struct {
    Trajectory *trajectories; /* at least one; in order of their ids */
    int count;
    Sample *samples; /* of all trajectories, one after another */
    int sample_count;
    int first_frame, last_frame;
    int frame_count; /* of those in which someone is seen */
    int frame_step;  /* 10 if frames are numbered 0, 10, 20; mostly 1 */
    double fps;
    int dimensions; /* 3 only if z varies and is not a pedestrian's height in Jülich text */
    bool in_pixels; /* unit px without a scale; otherwise lengths are in metres */
    Buffer summary; /* a sentence on what was found, with the file's name */
    Buffer
        warnings; /* a line for each thing that the user should know before trusting the figures */
} Recording;

/* `raw` is a file's bytes in any encoding; `name` is for messages. `options->file` is not used.
 * On failure there is nothing to free. */
bool recording_parse(Bytes raw, const char *name, const RecordingOptions *options,
                     Recording *recording, Error *error);

/* Reads `options->file`: as an attachment, which then has the summary and the warnings among its
 * notes; or from the disk if `attachments` is NULL. */
bool recording_load(const RecordingOptions *options, Attachments *attachments, Recording *recording,
                    Error *error);

void recording_free(Recording *recording);

/* NULL if the individual was not seen in that frame. */
const Sample *trajectory_at(const Trajectory *trajectory, int frame);

/* Interpolated across gaps; before the first sample and after the last, the position of that one.
 */
Vec3 trajectory_position(const Trajectory *trajectory, int frame);
