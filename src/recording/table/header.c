#include "recording/table/header.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_HEADER_LINES = 1000 };

typedef struct {
    TableHeader *header;
    ColumnSelection *selection;
    TextSpan *cells;
    Arena *arena;
    TextSpan individuals, parts; /* DeepLabCut's upper rows of names */
} HeaderReader;

/* ---- Comments and remarks ---- */

/* Such as #N/A and #DIV/0!. */
static bool starts_with_spreadsheet_error(TextSpan line) {
    static const char *const errors[] = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"};
    for (int i = 0; i < COUNT_OF(errors); i++)
        if (span_starts_with(line, errors[i])) return true;
    return false;
}

bool line_is_comment(TextSpan line) {
    line = span_trimmed(line);
    if (span_length(line) == 0) return false;
    return *line.start == '%' || *line.start == '*' ||
           (*line.start == '#' && !starts_with_spreadsheet_error(line));
}

static TextSpan without_comment_mark(TextSpan line) {
    if (!line_is_comment(line)) return line;
    while (line.start < line.end && strchr("#%* ", *line.start)) line.start++;
    return line;
}

/* The number that starts at a word, with its decimals; 0 if there is none. */
static double number_at(const Words *words, int index, TextSpan line) {
    if (index < 0 || index >= words->count) return 0;
    TextSpan number = {words->starts[index], words->starts[index]};
    while (number.end < line.end && strchr("0123456789.,", *number.end)) number.end++;
    while (number.end > number.start && !isdigit((unsigned char)number.end[-1])) number.end--;
    double value = 0;
    return cell_is_number(cell_read(number, &value)) ? value : 0;
}

/* "# framerate: 25 fps", "fps=25", "# X,Y,Z: the coordinates (in metres)", "unit: cm", and
 * Viswalk's
 * "* COORDCENTX: ... [m]". */
static void read_remark(TextSpan line, TableHeader *header) {
    const Words words = words_of(line);
    if (words.count < 2) return;
    const bool two_words =
        word_is_among(words.text[0], " frame ") && word_is_among(words.text[1], " rate ");
    const bool of_lengths = words_have(&words, " unit units coordinates ") ||
                            word_is_among(words.text[0], " coordcent coordcentx ");
    if (two_words || word_is_among(words.text[0], " framerate fps "))
        header->fps = number_at(&words, two_words ? 2 : 1, line);
    else if (of_lengths && words_unit(&words) != UNIT_FROM_FILE)
        header->unit = words_unit(&words);
}

/* ---- Rows of names ---- */

/* In "x [m] y [m]", a unit belongs to the name before it. */
static int join_units(TextSpan *cells, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (kept > 0 && span_length(cells[i]) > 0 && strchr("[(", *cells[i].start))
            cells[kept - 1].end = cells[i].end;
        else
            cells[kept++] = cells[i];
    }
    return kept;
}

/* The number of names, or 0 if this separator does not cut the line into several. */
static int split_names(TextSpan line, char separator, TextSpan *cells) {
    const int count =
        cells_split(without_comment_mark(line), separator, cells, RECORDING_MAX_COLUMNS);
    if (count < 2 || count > RECORDING_MAX_COLUMNS) return 0;
    return separator == ' ' ? join_units(cells, count) : count;
}

static void adopt_names(TableHeader *header, TextSpan line, int number, TableColumns columns) {
    header->columns = columns;
    header->names = line;
    header->names_line = number;
    header->commented = line_is_comment(line);
    if (columns.unit != UNIT_FROM_FILE) header->unit = columns.unit;
}

/* Takes the line as the header if some separator cuts it into the names that the user gave, or else
 * into names that include x and y. Prose may mention those too, so it must also name a clock. */
static bool read_names(HeaderReader *reader, TextSpan line, int number) {
    for (const char *separator = CELL_SEPARATORS; *separator; separator++) {
        const int count = split_names(line, *separator, reader->cells);
        if (!count) continue;
        const bool sought = selection_unfound(reader->selection) != NULL;
        if (sought && !selection_find_names(reader->selection, reader->cells, count)) continue;
        Arena arena = {0};
        const TableColumns columns = columns_named(reader->cells, count, &arena);
        const bool timed = columns.frame != NO_COLUMN || columns.time != NO_COLUMN;
        const bool prose = line_is_comment(line) || *separator == ' ';
        if (!sought && (columns.point_count == 0 || (prose && !timed))) {
            arena_free(&arena);
            continue;
        }
        arena_free(reader->arena);
        *reader->arena = arena;
        selection_find_names(reader->selection, reader->cells, count); /* for the unit of time */
        adopt_names(reader->header, line, number, columns);
        return true;
    }
    return false;
}

/* Pathfinder gives the units in a row of their own, under the names. */
static bool read_units(HeaderReader *reader, TextSpan line) {
    TableHeader *header = reader->header;
    TableColumns *columns = &header->columns;
    if (columns->point_count == 0 || line_is_comment(line)) return false;
    for (const char *separator = CELL_SEPARATORS; *separator; separator++) {
        const int count = cells_split(line, *separator, reader->cells, RECORDING_MAX_COLUMNS);
        if (count <= columns->points[0].axes[1] || count <= columns->points[0].axes[0]) continue;
        const Words unit = words_of(reader->cells[columns->points[0].axes[0]]);
        if (unit.count != 1 || words_unit(&unit) == UNIT_FROM_FILE) continue;
        header->unit = words_unit(&unit);
        if (columns->time != NO_COLUMN && columns->time < count) {
            const Words time_unit = words_of(reader->cells[columns->time]);
            if (time_unit.count) columns->seconds = columns_time_unit(&time_unit);
        }
        return true;
    }
    return false;
}

static const TextSpan *split_pose_row(TextSpan line, char separator, int count, Arena *arena) {
    TextSpan *cells = ARENA_NEW(arena, TextSpan, count);
    for (int i = 0; i < count; i++) cells[i] = span_of_text("");
    cells_split(line, separator, cells, count);
    return cells;
}

/* DeepLabCut spreads each name over rows that start with scorer, individuals, bodyparts and coords.
 */
static bool read_pose_names(HeaderReader *reader, TextSpan line, int number) {
    const Words words = words_of(line);
    if (line_is_comment(line) || words.count < 3) return false;
    if (strcmp(words.text[0], "individuals") == 0) reader->individuals = line;
    if (strcmp(words.text[0], "bodyparts") == 0) reader->parts = line;
    if (strcmp(words.text[0], "coords") != 0 || !reader->parts.start)
        return word_is_among(words.text[0], " scorer individuals bodyparts ") &&
               !words_have(&words, " x ");
    for (const char *separator = CELL_SEPARATORS; *separator; separator++) {
        const int count = split_names(line, *separator, reader->cells);
        if (!count) continue;
        Arena *arena = reader->arena;
        arena_free(arena);
        const TextSpan *individuals =
            reader->individuals.start
                ? split_pose_row(reader->individuals, *separator, count, arena)
                : NULL;
        const TextSpan *parts = split_pose_row(reader->parts, *separator, count, arena);
        adopt_names(reader->header, line, number,
                    columns_of_poses(individuals, parts, reader->cells, count, arena));
        return true;
    }
    return false;
}

/* ---- Finding the first row of data ---- */

static bool has_number_at(const TextSpan *cells, int count, int column) {
    double value = 0;
    return column != NO_COLUMN && column < count &&
           cell_is_number(cell_read(cells[column], &value));
}

/* The separator that cuts the line into the most numbers, or 0 if it is no row of data. Under
 * names, or with numbers where the user said, a row may have text too. Otherwise one cell of text
 * is a damaged row, and more are a title. */
static char separator_of_row(const HeaderReader *reader, TextSpan line) {
    const bool named = reader->header->names_line > 0;
    const int *chosen = reader->selection->columns;
    TextSpan *cells = reader->cells;
    char best = 0;
    int most = named ? 0 : 2;
    for (const char *separator = CELL_SEPARATORS; *separator; separator++) {
        int count = cells_split(line, *separator, cells, RECORDING_MAX_COLUMNS);
        if (count > RECORDING_MAX_COLUMNS) count = RECORDING_MAX_COLUMNS;
        int numbers = 0, texts = 0;
        for (int i = 0; i < count; i++) {
            double value = 0;
            const CellKind kind = cell_read(cells[i], &value);
            numbers += cell_is_number(kind);
            texts += kind == CELL_TEXT;
        }
        const bool as_chosen = has_number_at(cells, count, chosen[ROLE_X]) &&
                               has_number_at(cells, count, chosen[ROLE_Y]);
        if (numbers > most && (named || as_chosen || texts <= 1)) {
            most = numbers;
            best = *separator;
        }
    }
    return best;
}

/* Whether a line of text has a cell for each cell of the row below it. */
static bool looks_like_names(TextSpan above, TextSpan row, char separator, TextSpan *cells) {
    return separator != ' ' &&
           cells_split(above, separator, cells, 0) == cells_split(row, separator, cells, 0);
}

static bool refuse_without_data(const HeaderReader *reader, const char *name, bool cut_short,
                                Error *error) {
    const TextSpan *unfound = selection_unfound(reader->selection);
    if (unfound)
        return BAD_INPUT(error,
                         "%s: no line has all the names that `columns` (--columns) gives, such as "
                         "\"%.*s\"; check their spelling, or give numbers from 1",
                         name, SPAN_SHOWN(*unfound));
    return BAD_INPUT(error,
                     "%s: no rows of numbers%s; expected \"id frame x y\", or a frame followed by "
                     "the coordinates of each individual",
                     name, cut_short ? " in the first 1000 lines" : "");
}

bool header_read(TextSpan text, const char *name, ColumnSelection *selection, TextSpan *cells,
                 Arena *arena, TableHeader *header, Error *error) {
    *header = (TableHeader){.columns = columns_unknown(0, 0, arena)};
    HeaderReader reader = {
        .header = header, .selection = selection, .cells = cells, .arena = arena};
    TextSpan line, title = {0};
    int title_number = 0, lines_with_text = 0;
    for (int number = 1; lines_with_text < MAX_HEADER_LINES && span_next_line(&text, &line);
         number++) {
        if (span_is_blank(line)) continue;
        lines_with_text++;
        if (read_pose_names(&reader, line, number)) continue;
        if (!line_is_comment(line) && !selection_unfound(selection))
            header->separator = separator_of_row(&reader, line);
        if (header->separator) {
            header->data = (TextSpan){line.start, text.end};
            header->data_line = number;
            if (!header->names_line && title_number &&
                looks_like_names(title, line, header->separator, cells))
                header->unknown_names = title_number;
            return true;
        }
        if (!read_names(&reader, line, number) && !read_units(&reader, line))
            read_remark(line, header);
        if (line_is_comment(line)) continue;
        title = line;
        title_number = number;
    }
    return refuse_without_data(&reader, name, text.start < text.end, error);
}
