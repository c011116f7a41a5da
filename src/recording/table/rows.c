#include "recording/table/rows.h"

#include <ctype.h>
#include <string.h>

static const double largest_value = 1e13;
static const double first_named_id = 1e14; /* ids that are words are numbered from here */
static const double no_id = -1e14;

RowWalk rows_begin(const TableHeader *header, TextSpan *cells) {
    return (RowWalk){
        .header = header, .rest = header->data, .cells = cells, .line = header->data_line - 1};
}

/* The row that a spreadsheet adds under the data. */
static bool is_summary(TextSpan first_cell) {
    if (span_length(first_cell) == 0 || !isalpha((unsigned char)*first_cell.start)) return false;
    const Words words = words_of(first_cell);
    return words_have_only(&words, " grand total sum mean average ");
}

bool rows_next(RowWalk *rows) {
    rows->after_new_names = false;
    for (TextSpan line; span_next_line(&rows->rest, &line);) {
        rows->line++;
        if (span_is_blank(line) || line_is_comment(line)) continue;
        if (span_same_letters(line, rows->header->names)) {
            rows->after_new_names = true;
            continue;
        }
        rows->count =
            cells_split(line, rows->header->separator, rows->cells, RECORDING_MAX_COLUMNS);
        if (rows->count > 0 && !is_summary(rows->cells[0])) return true;
    }
    return false;
}

typedef struct {
    RowWalk rows;
    const TableColumns *columns;
    RawTracks *tracks;
    Error *error;
    CellKind mark; /* the decimal mark so far */
    json_t *named_ids;
    int time_decimals;
    int joined_files;   /* tables of one individual each that came before this one */
    double last_moment; /* the frame or time of the row before */
    bool other_trials;
} RowReader;

/* NaN for a missing value. */
static bool read_cell(RowReader *reader, TextSpan cell, int column, double *value) {
    const char *name = reader->tracks->name;
    const CellKind kind = cell_read(cell, value);
    if (kind == CELL_MISSING) *value = NAN;
    if (kind == CELL_TEXT || fabs(*value) > largest_value)
        return BAD_INPUT(reader->error, "%s:%d: column %d has \"%.*s\"; expected a number%s", name,
                         reader->rows.line, column + 1, SPAN_SHOWN(cell),
                         kind == CELL_TEXT ? "" : " below 1e13");
    if (kind != CELL_POINT && kind != CELL_COMMA) return true;
    if (reader->mark != CELL_WHOLE && reader->mark != kind)
        return BAD_INPUT(reader->error,
                         "%s:%d: \"%.*s\" is ambiguous, since the file has both points and commas "
                         "in numbers; save it without thousands separators",
                         name, reader->rows.line, SPAN_SHOWN(cell));
    reader->mark = kind;
    return true;
}

/* Empty if the table, or this row, has no such column. */
static TextSpan cell_at(const RowReader *reader, int column) {
    const bool present = column != NO_COLUMN && column < reader->rows.count;
    return present ? reader->rows.cells[column] : span_of_text("");
}

static bool read_required(RowReader *reader, int column, const char *what, double *value) {
    TRY(read_cell(reader, cell_at(reader, column), column, value));
    if (!isnan(*value)) return true;
    return BAD_INPUT(reader->error, "%s:%d: column %d lacks the %s", reader->tracks->name,
                     reader->rows.line, column + 1, what);
}

static bool read_id(RowReader *reader, double *id) {
    const TableColumns *columns = reader->columns;
    const TextSpan cell = cell_at(reader, columns->id);
    const CellKind kind = cell_read(cell, id);
    if (kind == CELL_MISSING && columns->id_optional) {
        *id = no_id;
        return true;
    }
    if (kind != CELL_TEXT) return read_required(reader, columns->id, "id", id);
    json_t *known = json_object_getn(reader->named_ids, cell.start, span_length(cell));
    if (!known) {
        known = json_integer((json_int_t)json_object_size(reader->named_ids));
        json_object_setn_new_nocheck(reader->named_ids, cell.start, span_length(cell), known);
    }
    *id = first_named_id + (double)json_integer_value(known);
    return true;
}

static int decimals_of(TextSpan number) {
    int decimals = 0;
    for (const char *at = number.end - 1; at >= number.start; at--, decimals++)
        if (!isdigit((unsigned char)*at)) return *at == '.' || *at == ',' ? decimals : 0;
    return 0;
}

/* Beside a frame, a time only serves as a check, and may be anything. */
static bool read_moment(RowReader *reader, int row_index, Observation *seen) {
    const TableColumns *columns = reader->columns;
    const TextSpan time = cell_at(reader, columns->time);
    if (columns->frame == NO_COLUMN && columns->time != NO_COLUMN)
        TRY(read_required(reader, columns->time, "time", &seen->time));
    else if (!cell_is_number(cell_read(time, &seen->time)))
        seen->time = NAN;
    seen->time *= columns->seconds;
    if (decimals_of(time) > reader->time_decimals) reader->time_decimals = decimals_of(time);

    seen->frame = reader->tracks->has_frames ? (double)row_index : NAN;
    if (columns->frame == NO_COLUMN) return true;
    TRY(read_required(reader, columns->frame, "frame", &seen->frame));
    if (seen->frame == floor(seen->frame)) return true;
    return BAD_INPUT(reader->error,
                     "%s:%d: the frame \"%.*s\" is not a whole number; if column %d holds seconds, "
                     "give it as the time in `columns` (--columns), with the id, x and y",
                     reader->tracks->name, reader->rows.line,
                     SPAN_SHOWN(cell_at(reader, columns->frame)), columns->frame + 1);
}

static bool read_position(RowReader *reader, const PointColumns *point, Vec3 *position) {
    TextSpan cells[3];
    for (int axis = 0; axis < 3; axis++)
        cells[axis] = cell_at(reader, point->packed ? NO_COLUMN : point->axes[axis]);
    if (point->packed) cells_split(cell_at(reader, point->axes[0]), ' ', cells, 3);
    double values[3] = {0};
    for (int axis = 0; axis < 3; axis++)
        if (point->axes[axis] != NO_COLUMN)
            TRY(read_cell(reader, cells[axis], point->axes[axis], &values[axis]));
    if (point->axes[1] >= reader->rows.count && !isnan(values[0]))
        return BAD_INPUT(reader->error, "%s:%d: the row ends after an x, without its y",
                         reader->tracks->name, reader->rows.line);
    *position = vec3_of(values);
    return true;
}

static bool read_points(RowReader *reader, Observation row) {
    const TableColumns *columns = reader->columns;
    RawTracks *tracks = reader->tracks;
    const Words part = words_of(cell_at(reader, columns->part));
    for (const PointColumns *point = columns->points;
         point < columns->points + columns->point_count; point++) {
        if (point->trial != EVERY_TRIAL && point->trial != tracks->options->trial) {
            reader->other_trials = true;
            continue;
        }
        Observation seen = row;
        seen.id += point->individual;
        if (part.count) seen.part = raw_tracks_part(tracks, words_joined(&part).text);
        if (!part.count && point->part[0]) seen.part = raw_tracks_part(tracks, point->part);
        if (point->at_end) {
            TRY(read_required(reader, columns->end_time, "end time", &seen.time));
            seen.time *= columns->seconds;
        }
        TRY(read_position(reader, point, &seen.position));
        TRY(raw_tracks_add(tracks, seen, reader->error));
    }
    return true;
}

/* 1 or 0 for a yes or a no in any spelling; -1 for anything else. */
static int read_flag(const RowReader *reader, int column) {
    if (column == NO_COLUMN) return -1;
    double value = 0;
    if (cell_is_number(cell_read(cell_at(reader, column), &value))) return value != 0;
    const Words words = words_of(cell_at(reader, column));
    return words_have_only(&words, " true yes ")   ? 1
           : words_have_only(&words, " false no ") ? 0
                                                   : -1;
}

static bool is_of_trial(RowReader *reader, bool *wanted) {
    double trial = reader->tracks->options->trial;
    if (reader->columns->trial != NO_COLUMN)
        TRY(read_required(reader, reader->columns->trial, "trial", &trial));
    *wanted = trial == reader->tracks->options->trial;
    reader->other_trials |= !*wanted;
    return true;
}

/* TRex writes a file for each individual. Joined with `cat`, each starts with the header again, and
 * with an earlier frame. */
static void note_joined_file(RowReader *reader, Observation *seen) {
    const double moment = isnan(seen->frame) ? seen->time : seen->frame;
    if (reader->rows.after_new_names && reader->columns->individual_count == 1 &&
        moment <= reader->last_moment)
        reader->joined_files++;
    reader->last_moment = moment;
    seen->id = reader->joined_files;
}

static bool read_row(RowReader *reader, int index) {
    const TableColumns *columns = reader->columns;
    /* Jülich files often have more columns than their comment names. */
    if (reader->rows.count > columns->count && !reader->rows.header->commented)
        return BAD_INPUT(reader->error, "%s:%d: %d columns, but %d were expected",
                         reader->tracks->name, reader->rows.line, reader->rows.count,
                         columns->count);
    bool wanted = true;
    TRY(is_of_trial(reader, &wanted));
    if (!wanted) return true;
    Observation seen = {.line = reader->rows.line};
    TRY(read_moment(reader, index, &seen));
    if (columns->id != NO_COLUMN)
        TRY(read_id(reader, &seen.id));
    else
        note_joined_file(reader, &seen);
    if (read_flag(reader, columns->active) == 0 || read_flag(reader, columns->missing) == 1)
        return true;
    return read_points(reader, seen);
}

/* Among tracked animals, a pose without a track is one that the tracker could not place. */
static void drop_untracked(RawTracks *tracks) {
    int untracked = 0;
    for (int i = 0; i < tracks->count; i++) untracked += tracks->items[i].id == no_id;
    if (untracked == 0 || untracked == tracks->count) return;
    for (int i = 0; i < tracks->count; i++)
        if (tracks->items[i].id == no_id) tracks->items[i].position.x = NAN;
    raw_tracks_warn(tracks, "%d positions belong to no track, and are left out",
                    raw_tracks_compact(tracks));
}

bool rows_read(const TableHeader *header, TextSpan *cells, RawTracks *tracks, Error *error) {
    const TableColumns *columns = &header->columns;
    tracks->has_times = columns->time != NO_COLUMN;
    tracks->has_frames = columns->frame != NO_COLUMN || !tracks->has_times;
    tracks->footsteps = columns->end_time != NO_COLUMN && !tracks->has_frames;
    tracks->has_z = columns->points[0].axes[2] != NO_COLUMN;
    RowReader reader = {.rows = rows_begin(header, cells),
                        .columns = columns,
                        .tracks = tracks,
                        .error = error,
                        .mark = CELL_WHOLE,
                        .named_ids = json_object(),
                        .last_moment = -INFINITY};
    bool ok = true;
    for (int index = 0; ok && rows_next(&reader.rows); index++) ok = read_row(&reader, index);
    json_decref(reader.named_ids);
    TRY(ok);
    tracks->time_resolution = columns->seconds * pow(10, -reader.time_decimals);
    drop_untracked(tracks);
    const int trial = tracks->options->trial;
    if (reader.other_trials && tracks->count == 0)
        return BAD_INPUT(error,
                         "%s: no positions in trial %d; choose another with `trial` (--trial)",
                         tracks->name, trial);
    if (reader.other_trials && trial == 0)
        raw_tracks_warn(tracks, "it holds several trials or arenas, and number 0 is read; choose "
                                "another with `trial` (--trial)");
    if (trial != 0 && columns->trial == NO_COLUMN && columns->points[0].trial == EVERY_TRIAL &&
        !tracks->options->lenient)
        return BAD_INPUT(error, "%s: trial %d was asked for, but the file has no trials",
                         tracks->name, trial);
    return true;
}
