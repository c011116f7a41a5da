#include "recording/rows.h"

#include <stdlib.h>
#include <string.h>

static const double largest_value = 1e13;
static const double first_named_id = 1e14; /* ids that are words are numbered from here */

/* A walk over the rows of data. */
typedef struct {
    const Heading *heading;
    const char *name;
    Span rest, *cells;
    int line, count; /* the current row's number and cells */
    CellKind mark;   /* the decimal mark so far */
    json_t *named_ids;
} Rows;

static Rows rows_begin(const Heading *heading, const char *name, Span *cells) {
    return (Rows){heading, name, heading->data, cells, heading->data_line - 1, 0, CELL_WHOLE, NULL};
}

static bool repeats_header(Span line, Span header) {
    return span_length(line) == span_length(header) &&
           memcmp(line.start, header.start, span_length(line)) == 0;
}

static bool rows_next(Rows *rows) {
    for (Span line; span_next_line(&rows->rest, &line);) {
        rows->line++;
        if (span_is_blank(line) || line_is_comment(line)) continue;
        if (repeats_header(line, rows->heading->header)) continue;
        rows->count =
            cells_split(line, rows->heading->separator, rows->cells, RECORDING_MAX_COLUMNS);
        if (rows->count > 0) return true;
    }
    return false;
}

/* NaN for a missing value. */
static bool read_number(Rows *rows, int column, double *value, Error *error) {
    *value = NAN;
    if (column >= rows->count) return true;
    Span cell = rows->cells[column];
    CellKind kind = cell_read(cell, value);
    if (kind == CELL_MISSING) *value = NAN;
    if (kind == CELL_TEXT || fabs(*value) > largest_value)
        return BAD_INPUT(error, "%s:%d: column %d has \"%.*s\"; expected a number%s", rows->name,
                         rows->line, column + 1, SPAN_SHOWN(cell),
                         kind == CELL_TEXT ? "" : " below 1e13");
    if (kind != CELL_POINT && kind != CELL_COMMA) return true;
    if (rows->mark != CELL_WHOLE && rows->mark != kind)
        return BAD_INPUT(error,
                         "%s:%d: \"%.*s\" is ambiguous, since the file has both points and commas "
                         "in numbers; save it without thousands separators",
                         rows->name, rows->line, SPAN_SHOWN(cell));
    rows->mark = kind;
    return true;
}

static bool read_required(Rows *rows, int column, const char *what, double *value, Error *error) {
    TRY(read_number(rows, column, value, error));
    if (isnan(*value))
        return BAD_INPUT(error, "%s:%d: column %d lacks the %s", rows->name, rows->line, column + 1,
                         what);
    return true;
}

static bool read_id(Rows *rows, int column, double *id, Error *error) {
    if (column >= rows->count || cell_read(rows->cells[column], id) != CELL_TEXT)
        return read_required(rows, column, "id", id, error);
    Span cell = rows->cells[column];
    json_t *known = json_object_getn(rows->named_ids, cell.start, span_length(cell));
    if (!known) {
        known = json_integer((json_int_t)json_object_size(rows->named_ids));
        json_object_setn_new_nocheck(rows->named_ids, cell.start, span_length(cell), known);
    }
    *id = first_named_id + (double)json_integer_value(known);
    return true;
}

static bool read_when(Rows *rows, int row_index, double *when, Error *error) {
    const Columns *columns = &rows->heading->columns;
    *when = row_index;
    if (columns->frame != NO_COLUMN) {
        TRY(read_required(rows, columns->frame, "frame", when, error));
        if (*when != floor(*when))
            return BAD_INPUT(error,
                             "%s:%d: the frame \"%.*s\" is not a whole number; if that column "
                             "holds seconds, name it \"time\" in a header",
                             rows->name, rows->line, SPAN_SHOWN(rows->cells[columns->frame]));
    } else if (columns->time != NO_COLUMN) {
        TRY(read_required(rows, columns->time, "time", when, error));
        *when *= columns->seconds;
    }
    return true;
}

static bool read_place(Rows *rows, const Place *place, Sighting sighting, Sightings *sightings,
                       Error *error) {
    double values[3] = {0};
    for (int axis = 0; axis < 3; axis++)
        if (place->axes[axis] != NO_COLUMN)
            TRY(read_number(rows, place->axes[axis], &values[axis], error));
    if (place->axes[0] < rows->count && place->axes[1] >= rows->count && !isnan(values[0]))
        return BAD_INPUT(error, "%s:%d: the row ends after an x, without its y", rows->name,
                         rows->line);
    if (isnan(values[0]) || isnan(values[1])) return true; /* not seen in this frame */
    if (sightings->count == RECORDING_MAX_SAMPLES)
        return BAD_INPUT(error, "%s: more than %d positions", rows->name, RECORDING_MAX_SAMPLES);
    if (sightings->count == sightings->capacity) {
        sightings->capacity = 2 * sightings->capacity + 1024;
        sightings->items = memory_resize(sightings->items, sightings->capacity, sizeof(Sighting));
    }
    sighting.position = vec3_of(values);
    sightings->items[sightings->count++] = sighting;
    return true;
}

/* Frames and times together give the frame rate; the rows furthest apart give it best. */
typedef struct {
    double low_frame, low_time, high_frame, high_time;
} Clock;

static void note_time(const Rows *rows, double frame, Clock *clock) {
    const Columns *columns = &rows->heading->columns;
    double time = 0;
    if (columns->frame == NO_COLUMN || columns->time == NO_COLUMN) return;
    if (columns->time >= rows->count) return;
    if (!cell_is_number(cell_read(rows->cells[columns->time], &time))) return;
    if (frame < clock->low_frame) clock->low_frame = frame, clock->low_time = time;
    if (frame > clock->high_frame) clock->high_frame = frame, clock->high_time = time;
}

static bool read_all(Rows *rows, int trial, Sightings *sightings, Error *error) {
    const Columns *columns = &rows->heading->columns;
    Clock clock = {INFINITY, 0, -INFINITY, 0};
    for (int index = 0; rows_next(rows); index++) {
        /* Jülich files often have more columns than their comment names. */
        if (rows->count > columns->count && !rows->heading->commented)
            return BAD_INPUT(error, "%s:%d: %d columns, but %d were expected", rows->name,
                             rows->line, rows->count, columns->count);
        Sighting sighting = {.line = rows->line};
        double its_trial = trial;
        if (columns->trial != NO_COLUMN)
            TRY(read_required(rows, columns->trial, "trial", &its_trial, error));
        if (its_trial != trial) continue;
        TRY(read_when(rows, index, &sighting.when, error));
        note_time(rows, sighting.when, &clock);
        if (columns->id != NO_COLUMN) TRY(read_id(rows, columns->id, &sighting.id, error));
        for (int i = 0; i < columns->place_count; i++) {
            TRY(read_place(rows, &columns->places[i], sighting, sightings, error));
            sighting.id++;
        }
    }
    if (clock.high_time > clock.low_time)
        sightings->fps = (clock.high_frame - clock.low_frame) /
                         ((clock.high_time - clock.low_time) * columns->seconds);
    if (sightings->count > 0) return true;
    if (columns->trial != NO_COLUMN)
        return BAD_INPUT(error, "%s: no positions in trial %d; choose another with `trial`",
                         rows->name, trial);
    return BAD_INPUT(error, "%s: no positions", rows->name);
}

bool rows_read(const Heading *heading, const char *name, int trial, Span *cells,
               Sightings *sightings, Error *error) {
    const Columns *columns = &heading->columns;
    if (columns->id != NO_COLUMN && columns->frame == NO_COLUMN && columns->time == NO_COLUMN)
        return BAD_INPUT(error, "%s: the header names no \"frame\" or \"time\" column", name);
    if (columns->id != NO_COLUMN && columns->place_count > 1)
        return BAD_INPUT(error, "%s: the header has an id and %d columns for x; keep one", name,
                         columns->place_count);
    Rows rows = rows_begin(heading, name, cells);
    rows.named_ids = json_object();
    bool ok = read_all(&rows, trial, sightings, error);
    json_decref(rows.named_ids);
    return ok;
}

typedef struct {
    int first;     /* columns before this one are empty */
    int count;     /* of the widest row */
    bool repeats;  /* some row has the same first value as the one before, or a lower one */
    bool rises;    /* most rows have a higher one */
    bool open_end; /* rows end in a separator, so there may be one more column, all empty */
} Outline;

static Outline outline_of(const Heading *heading, Span *cells) {
    Outline outline = {.first = RECORDING_MAX_COLUMNS - 1};
    Span data = heading->data, row = {0};
    outline.open_end = span_next_line(&data, &row) && heading->separator != ' ' &&
                       row.end[-1] == heading->separator;
    Rows rows = rows_begin(heading, "", cells);
    double before = NAN;
    int higher = 0, others = 0;
    while (rows_next(&rows)) {
        int first = 0;
        while (first < outline.first && span_length(cells[first]) == 0) first++;
        outline.first = first;
        if (rows.count > outline.count) outline.count = rows.count;
        double value = NAN;
        if (outline.first < rows.count) cell_read(cells[outline.first], &value);
        higher += value > before;
        others += value <= before;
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

bool rows_infer_columns(Heading *heading, const char *name, const RecordingOptions *options,
                        Span *cells, Error *error) {
    if (heading->unread_header && options->layout == LAYOUT_FROM_FILE)
        return BAD_INPUT(error,
                         "%s:%d: the header names no x and y columns; use \"id,frame,x,y\" or "
                         "\"frame,x1,y1,...\", or give `layout` (--layout)",
                         name, heading->unread_header);
    Outline outline = outline_of(heading, cells);
    if (outline.count > RECORDING_MAX_COLUMNS)
        return BAD_INPUT(error, "%s: more than %d columns", name, RECORDING_MAX_COLUMNS);
    int first = outline.first, width = outline.count - first;
    bool wide = options->layout == LAYOUT_FROM_FILE
                    ? width < 4 || !outline.repeats ||
                          (width > 5 && outline.rises && heading->separator != ' ')
                    : options->layout == LAYOUT_WIDE;
    Columns *columns = &heading->columns;
    *columns = (Columns){outline.count, NO_COLUMN, first, NO_COLUMN, NO_COLUMN, NULL, 1, 1};
    int dimensions = width > 4 ? 3 : 2;
    if (wide) {
        TRY(wide_dimensions(width - 1, outline.open_end, name, options, &dimensions, error));
        columns->place_count = (width - 1) / dimensions;
    } else {
        if (width < 4) return BAD_INPUT(error, "%s: expected the columns id, frame, x and y", name);
        columns->id = first;
        columns->frame = first + 1;
    }
    columns->places = NEW(Place, columns->place_count);
    for (int i = 0; i < columns->place_count; i++) {
        int x = columns->frame + 1 + i * dimensions;
        columns->places[i] = (Place){{x, x + 1, dimensions == 3 ? x + 2 : NO_COLUMN}};
    }
    return true;
}
