#include "recording/table/selection.h"

#include <string.h>

static const char *const role_names[ROLE_COUNT] = {"id", "frame", "time", "x", "y", "z"};

static bool parse_entry(TextSpan entry, ColumnSelection *selection, Error *error) {
    const char *equals = memchr(entry.start, '=', span_length(entry));
    const TextSpan key = span_trimmed((TextSpan){entry.start, equals ? equals : entry.end});
    const TextSpan value = span_trimmed((TextSpan){equals ? equals + 1 : entry.end, entry.end});
    ColumnRole role = 0;
    while (role < ROLE_COUNT && !span_same_letters(key, span_of_text(role_names[role]))) role++;
    if (role == ROLE_COUNT || span_length(value) == 0)
        return BAD_INPUT(error,
                         "expected id, frame, time, x, y or z, each with a column's name or its "
                         "number from 1, as in id=2,frame=1,x=3,y=4; not \"%.*s\"",
                         SPAN_SHOWN(entry));
    if (selection_has(selection, role))
        return BAD_INPUT(error, "%s is given twice", role_names[role]);
    double number = 0;
    if (cell_read(value, &number) != CELL_WHOLE) {
        selection->names[role] = value;
        return true;
    }
    if (number < 1 || number > RECORDING_MAX_COLUMNS)
        return BAD_INPUT(error, "there is no column %.*s; they count from 1", SPAN_SHOWN(value));
    selection->columns[role] = (int)number - 1;
    return true;
}

bool selection_parse(const char *text, ColumnSelection *selection, Error *error) {
    *selection = (ColumnSelection){.seconds = NAN};
    for (ColumnRole role = 0; role < ROLE_COUNT; role++) selection->columns[role] = NO_COLUMN;
    if (!text) return true;
    TextSpan entries[ROLE_COUNT + 1];
    const int count = cells_split(span_of_text(text), ',', entries, COUNT_OF(entries));
    for (int i = 0; i < count && i < COUNT_OF(entries); i++)
        TRY(parse_entry(entries[i], selection, error));
    if (selection_has(selection, ROLE_X) != selection_has(selection, ROLE_Y))
        return BAD_INPUT(error, "give both x and y, or neither");
    return true;
}

const TextSpan *selection_unfound(const ColumnSelection *selection) {
    for (ColumnRole role = 0; role < ROLE_COUNT; role++)
        if (selection_has(selection, role) && selection->columns[role] == NO_COLUMN)
            return &selection->names[role];
    return NULL;
}

/* Viswalk's first name has "$PEDESTRIAN:" before it, which the user need not type. */
static bool is_named(TextSpan cell, TextSpan name) {
    const char *colon = memchr(cell.start, ':', span_length(cell));
    return span_same_letters(cell, name) ||
           (colon && span_same_letters((TextSpan){colon + 1, cell.end}, name));
}

bool selection_find_names(ColumnSelection *selection, const TextSpan *cells, int count) {
    ColumnSelection found = *selection;
    for (ColumnRole role = 0; role < ROLE_COUNT; role++) {
        if (span_length(found.names[role]) == 0) continue;
        int column = 0;
        while (column < count && !is_named(cells[column], found.names[role])) column++;
        if (column == count) return false;
        found.columns[role] = column;
    }
    if (found.columns[ROLE_TIME] != NO_COLUMN && found.columns[ROLE_TIME] < count) {
        const Words words = words_of(cells[found.columns[ROLE_TIME]]);
        found.seconds = columns_time_unit(&words);
    }
    *selection = found;
    return true;
}

static bool check_distinct(const ColumnSelection *selection, int count, Error *error) {
    const int *chosen = selection->columns;
    for (ColumnRole role = 0; role < ROLE_COUNT; role++) {
        if (chosen[role] >= count)
            return BAD_INPUT(error, "%s is to be column %d, but there are only %d",
                             role_names[role], chosen[role] + 1, count);
        for (ColumnRole other = 0; other < role; other++)
            if (chosen[role] != NO_COLUMN && chosen[role] == chosen[other])
                return BAD_INPUT(error, "column %d cannot be both %s and %s", chosen[role] + 1,
                                 role_names[other], role_names[role]);
    }
    return true;
}

/* A column that the user has given a role loses the one that its name suggested. */
static void release_chosen(const ColumnSelection *selection, TableColumns *columns) {
    int *const keys[] = {&columns->id,   &columns->frame,  &columns->time,   &columns->trial,
                         &columns->part, &columns->active, &columns->missing};
    for (ColumnRole role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < COUNT_OF(keys); i++)
            if (*keys[i] == selection->columns[role]) *keys[i] = NO_COLUMN;
}

bool selection_apply(const ColumnSelection *selection, TableColumns *columns, Error *error) {
    const int *chosen = selection->columns;
    TRY(check_distinct(selection, columns->count, error));
    release_chosen(selection, columns);
    if (chosen[ROLE_X] != NO_COLUMN) {
        columns->points[0] = columns_point(chosen[ROLE_X], chosen[ROLE_Y], NO_COLUMN);
        columns->point_count = columns->individual_count = 1;
        columns->end_time = columns->unpaired = columns->unused = NO_COLUMN;
    }
    if (columns->point_count == 0) return BAD_INPUT(error, "x and y have to be given too");
    if (chosen[ROLE_Z] != NO_COLUMN && columns->point_count > 1)
        return BAD_INPUT(error, "z needs x and y beside it, since the file has several of those");
    if (chosen[ROLE_Z] != NO_COLUMN) columns->points[0].axes[2] = chosen[ROLE_Z];
    if (chosen[ROLE_ID] != NO_COLUMN) columns->id = chosen[ROLE_ID];
    if (chosen[ROLE_FRAME] != NO_COLUMN || chosen[ROLE_TIME] != NO_COLUMN) {
        columns->frame = chosen[ROLE_FRAME];
        columns->time = chosen[ROLE_TIME];
        if (!isnan(selection->seconds)) columns->seconds = selection->seconds;
    }
    return true;
}
