#include "recording/table/layout.h"

#include <stdlib.h>

#include "recording/timing.h"

/* The ETH data's obsmat.txt has frame, id, x, z, y, and a velocity in the same order, with z = 0.
 */
enum { ETH_COLUMNS = 8, ETH_Z = 3, ETH_Y = 4, ETH_VELOCITY_Z = 6 };

typedef struct {
    int first;     /* columns before this one are empty */
    int count;     /* of the widest row */
    bool repeats;  /* some row has the same first value as the one before, or a lower one */
    bool rises;    /* most rows have a higher one */
    bool open_end; /* rows end in a separator, so there may be one more column, all empty */
    bool like_eth;
} TableOutline;

static double number_in(const RowWalk *rows, int column) {
    double value = NAN;
    const bool found =
        column < rows->count && cell_is_number(cell_read(rows->cells[column], &value));
    return found ? value : NAN;
}

static bool is_eth_row(const RowWalk *rows) {
    return rows->count == ETH_COLUMNS && number_in(rows, 1) == floor(number_in(rows, 1)) &&
           number_in(rows, ETH_Z) == 0 && number_in(rows, ETH_VELOCITY_Z) == 0;
}

static TableOutline outline_of(const TableHeader *header, TextSpan *cells) {
    TableOutline outline = {.first = RECORDING_MAX_COLUMNS - 1, .like_eth = true};
    TextSpan data = header->data, row = {0};
    outline.open_end =
        span_next_line(&data, &row) && header->separator != ' ' && row.end[-1] == header->separator;
    double before = NAN;
    int higher = 0, others = 0;
    for (RowWalk rows = rows_begin(header, cells); rows_next(&rows);) {
        int first = 0;
        while (first < outline.first && span_length(cells[first]) == 0) first++;
        outline.first = first;
        if (rows.count > outline.count) outline.count = rows.count;
        const double value = number_in(&rows, outline.first);
        higher += value > before;
        others += value <= before;
        outline.like_eth &= is_eth_row(&rows) && !(value < before);
        before = value;
    }
    outline.repeats = others > 0;
    outline.rises = higher > others;
    return outline;
}

static bool wide_dimensions(int coordinates, bool open_end, const char *name,
                            const RecordingOptions *options, int *dimensions, Error *error) {
    *dimensions = options->dimensions;
    if (!*dimensions && options->unit == UNIT_PX) *dimensions = 2; /* a video is flat */
    if (!*dimensions && coordinates % 6 == 0)
        return BAD_INPUT(error,
                         "%s: %d coordinates in a row can be %d individuals in 2D or %d in 3D; "
                         "give `dimensions` (--dimensions)",
                         name, coordinates, coordinates / 2, coordinates / 3);
    if (!*dimensions) *dimensions = coordinates % 2 == 0 || open_end ? 2 : 3;
    if (coordinates % *dimensions == 0 && coordinates > 0) return true;
    return BAD_INPUT(error,
                     "%s: the %d columns after the frame are not whole positions; add a header "
                     "such as \"frame,x1,y1,x2,y2\", or give `dimensions` (--dimensions)",
                     name, coordinates);
}

static bool infer_wide(TableOutline outline, const RawTracks *tracks, TableColumns *columns,
                       Error *error) {
    const int coordinates = outline.count - outline.first - 1;
    int dimensions;
    TRY(wide_dimensions(coordinates, outline.open_end, tracks->name, tracks->options, &dimensions,
                        error));
    columns->frame = outline.first;
    columns->point_count = columns->individual_count = coordinates / dimensions;
    for (int i = 0; i < columns->point_count; i++) {
        const int x = columns->frame + 1 + i * dimensions;
        columns->points[i] = columns_point(x, x + 1, dimensions == 3 ? x + 2 : NO_COLUMN);
        columns->points[i].individual = i;
    }
    return true;
}

bool layout_infer(TableHeader *header, const RawTracks *tracks, TextSpan *cells, Arena *arena,
                  Error *error) {
    const RecordingLayout layout = tracks->options->layout;
    if (header->unknown_names && layout == LAYOUT_FROM_FILE)
        return BAD_INPUT(error,
                         "%s:%d: the header names no x and y columns; say which column holds what "
                         "with `columns` (--columns), as id=NAME,frame=NAME,x=NAME,y=NAME, or with "
                         "time=NAME for seconds",
                         tracks->name, header->unknown_names);
    const TableOutline outline = outline_of(header, cells);
    if (outline.count > RECORDING_MAX_COLUMNS)
        return BAD_INPUT(error, "%s: more than %d columns", tracks->name, RECORDING_MAX_COLUMNS);
    TableColumns *columns = &header->columns;
    *columns = columns_unknown(outline.count, outline.count, arena);
    const int first = outline.first, width = outline.count - first;
    const bool looks_wide =
        width < 4 || !outline.repeats || (width > 5 && outline.rises && header->separator != ' ');
    if (outline.like_eth && layout == LAYOUT_FROM_FILE) {
        columns->frame = 0;
        columns->id = 1;
        columns->points[columns->point_count++] = columns_point(2, ETH_Y, NO_COLUMN);
        columns->usual_unit = UNIT_M;
        return true;
    }
    if (layout == LAYOUT_FROM_FILE ? looks_wide : layout == LAYOUT_WIDE)
        return infer_wide(outline, tracks, columns, error);
    if (width < 4)
        return BAD_INPUT(error, "%s: expected the columns id, frame, x and y", tracks->name);
    columns->id = first;
    columns->frame = first + 1;
    columns->points[columns->point_count++] =
        columns_point(first + 2, first + 3, width > 4 ? first + 4 : NO_COLUMN);
    return true;
}

static void swap_id_and_frame(RawTracks *tracks) {
    for (Observation *seen = tracks->items; seen < tracks->items + tracks->count; seen++) {
        const double id = seen->id;
        seen->id = seen->frame;
        seen->frame = id;
    }
}

/* The mean distance between an individual's successive positions; infinite if there are none. */
static double mean_step(RawTracks *tracks) {
    raw_tracks_sort(tracks);
    double sum = 0;
    int steps = 0;
    for (const Observation *seen = tracks->items + 1; seen < tracks->items + tracks->count;
         seen++) {
        if (!same_track(seen - 1, seen)) continue;
        sum += bestiary_ground_distance(seen->position, seen[-1].position);
        steps++;
    }
    return steps ? sum / steps : INFINITY;
}

/* Frames that are read as ids give tracks that leap from person to person. If the first column also
 * counts in steps, as the frames of the ETH and UCY data do and no ids would, the case is clear. */
bool layout_check_order(const TableColumns *columns, RawTracks *tracks, Error *error) {
    enum { ROWS_TRIED = 2000, SMOOTHER = 3 };
    if (columns->id == NO_COLUMN || columns->id > columns->frame || !tracks->count) return true;
    RawTracks sample = {.count = tracks->count < ROWS_TRIED ? tracks->count : ROWS_TRIED};
    sample.items = NEW(Observation, sample.count);
    for (int i = 0; i < sample.count; i++) sample.items[i] = tracks->items[i];
    const double as_read = mean_step(&sample);
    swap_id_and_frame(&sample);
    const bool frame_first = SMOOTHER * mean_step(&sample) < as_read;
    bool in_steps = timing_frame_step(&sample) > 1;
    free(sample.items);
    if (!frame_first) return true;

    for (int i = 0; i < tracks->count; i++)
        in_steps &= tracks->items[i].id == floor(tracks->items[i].id);
    const bool insisted = tracks->options->layout == LAYOUT_LONG;
    if (in_steps && !insisted) {
        swap_id_and_frame(tracks);
        raw_tracks_warn(tracks, "read as frame, id, x, y, as in the ETH and UCY data");
        return true;
    }
    const int first = columns->id + 1;
    error_set(error, ERROR_INPUT,
              "the first column looks like the frame or the time, not the id; say which it is "
              "with `columns` (--columns): frame=%d,id=%d,x=%d,y=%d if it is the frame",
              first, first + 1, first + 2, first + 3);
    if (insisted) {
        raw_tracks_warn(tracks, "%s", error->message);
        return true;
    }
    error_prefix(error, "%s", tracks->name);
    return false;
}
