#include "recording/table/table.h"

#include <stdlib.h>

#include "base/file.h"
#include "recording/table/layout.h"

/* On the raw bytes, so that too much is refused before any of it is stored. */
static bool check_lines(Bytes file, const char *name, Error *error) {
    size_t counts[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < file.size; i++) counts[file.data[i]]++;
    if (counts['\n'] > RECORDING_MAX_SAMPLES || counts['\r'] > RECORDING_MAX_SAMPLES)
        return BAD_INPUT(error, "%s: more than %d lines", name, RECORDING_MAX_SAMPLES);
    return true;
}

static bool blame_selection(const RawTracks *tracks, Error *error) {
    error_prefix(error, "%s: `columns` (--columns)", tracks->name);
    return false;
}

static bool apply_selection(const ColumnSelection *selection, TableHeader *header,
                            const RawTracks *tracks, TextSpan *cells, Error *error) {
    for (RowWalk rows = rows_begin(header, cells); !header->names_line && rows_next(&rows);)
        if (rows.count > header->columns.count)
            header->columns.count =
                rows.count < RECORDING_MAX_COLUMNS ? rows.count : RECORDING_MAX_COLUMNS;
    return selection_apply(selection, &header->columns, error) || blame_selection(tracks, error);
}

static bool check_columns(const TableHeader *header, RawTracks *tracks, Error *error) {
    const TableColumns *columns = &header->columns;
    const char *name = tracks->name;
    if (columns->units_differ)
        return BAD_INPUT(error, "%s:%d: the coordinates have different units", name,
                         header->names_line);
    if (columns->unpaired != NO_COLUMN && !tracks->options->lenient)
        return BAD_INPUT(error,
                         "%s:%d: column %d is a coordinate, but no column has the same name with "
                         "the other axis; pairs go by name, as x1 with y1",
                         name, header->names_line, columns->unpaired + 1);
    if (columns->id != NO_COLUMN && columns->frame == NO_COLUMN && columns->time == NO_COLUMN)
        return BAD_INPUT(
            error,
            "%s: no column is known to be the \"frame\" or the \"time\"; name one with "
            "`columns` (--columns), as frame=NAME or time=NAME",
            name);
    if (columns->unused != NO_COLUMN)
        raw_tracks_warn(tracks, "column %d names no individual, and is left out",
                        columns->unused + 1);
    return true;
}

static bool read_text(TextSpan text, TextSpan *cells, Arena *arena, RawTracks *tracks,
                      Error *error) {
    const char *chosen = tracks->options->columns;
    ColumnSelection selection;
    if (!selection_parse(chosen, &selection, error)) return blame_selection(tracks, error);
    TableHeader header;
    TRY(header_read(text, tracks->name, &selection, cells, arena, &header, error));
    const bool inferred = !chosen && header.columns.point_count == 0;
    if (chosen) TRY(apply_selection(&selection, &header, tracks, cells, error));
    if (inferred) TRY(layout_infer(&header, tracks, cells, arena, error));
    TRY(check_columns(&header, tracks, error));

    tracks->fps = header.fps;
    tracks->unit = header.unit;
    tracks->usual_unit = header.columns.usual_unit;
    tracks->z_is_stature = header.columns.id != NO_COLUMN && (inferred || header.commented) &&
                           !selection_has(&selection, ROLE_Z);
    TRY(rows_read(&header, cells, tracks, error));
    return !inferred || layout_check_order(&header.columns, tracks, error);
}

bool table_read(Bytes file, RawTracks *tracks, Error *error) {
    TRY(check_lines(file, tracks->name, error));
    Buffer text = {0};
    Arena arena = {0};
    TextSpan *cells = NEW(TextSpan, RECORDING_MAX_COLUMNS);
    const bool ok = file_decode_text(file, tracks->name, &text, error) &&
                    read_text(span_of_text(buffer_text(&text)), cells, &arena, tracks, error);
    free(cells);
    arena_free(&arena);
    buffer_free(&text);
    return ok;
}
