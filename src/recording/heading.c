#include "recording/heading.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_HEADING_LINES = 1000, MAX_WORDS = 24, WORD_SIZE = 24, NO_AXIS = -1 };

/* The runs of letters and of digits in a name or a remark, in lower case. */
typedef struct {
    char text[MAX_WORDS][WORD_SIZE];
    const char *starts[MAX_WORDS];
    int count;
} Words;

static Words words_of(Span span) {
    Words words = {0};
    for (const char *at = span.start; at < span.end && words.count < MAX_WORDS;) {
        if (!isalnum((unsigned char)*at)) {
            at++;
            continue;
        }
        int (*belongs)(int) = isdigit((unsigned char)*at) ? isdigit : isalpha;
        words.starts[words.count] = at;
        for (int length = 0; at < span.end && belongs((unsigned char)*at); at++)
            if (length < WORD_SIZE - 1)
                words.text[words.count][length++] = (char)tolower((unsigned char)*at);
        words.count++;
    }
    return words;
}

/* `list` has a space before and after each of its words. */
static bool is_among(const char *word, const char *list) {
    char padded[WORD_SIZE + 2] = " ";
    size_t length = strnlen(word, WORD_SIZE - 1);
    memcpy(padded + 1, word, length);
    padded[length + 1] = ' ';
    return strstr(list, padded) != NULL;
}

static int find_word(const Words *words, const char *list) {
    for (int i = 0; i < words->count; i++)
        if (is_among(words->text[i], list)) return i;
    return -1;
}

static bool has_word(const Words *words, const char *list) {
    return find_word(words, list) >= 0;
}

static bool has_only(const Words *words, const char *list) {
    for (int i = 0; i < words->count; i++)
        if (!is_among(words->text[i], list)) return false;
    return words->count > 0;
}

static LengthUnit unit_among(const Words *words) {
    if (has_word(words, " cm centimetres centimeters centimetre centimeter ")) return UNIT_CM;
    if (has_word(words, " mm millimetres millimeters millimetre millimeter ")) return UNIT_MM;
    if (has_word(words, " px pixel pixels ")) return UNIT_PX;
    return has_word(words, " m metres meters metre meter ") ? UNIT_M : UNIT_FROM_FILE;
}

/* The number that starts at a word, with its decimals; 0 if there is none. */
static double number_at(const Words *words, int index, Span line) {
    if (index < 0 || index >= words->count) return 0;
    Span number = {words->starts[index], words->starts[index]};
    while (number.end < line.end && strchr("0123456789.,", *number.end)) number.end++;
    while (number.end > number.start && !isdigit((unsigned char)number.end[-1])) number.end--;
    double value = 0;
    return cell_is_number(cell_read(number, &value)) ? value : 0;
}

/* "# framerate: 25 fps", "fps=25", "# X,Y,Z: the coordinates (in metres)", "unit: cm". */
static void read_remark(Span line, Heading *heading) {
    Words words = words_of(line);
    if (words.count < 2) return;
    bool two_words = is_among(words.text[0], " frame ") && is_among(words.text[1], " rate ");
    if (two_words || is_among(words.text[0], " framerate fps "))
        heading->fps = number_at(&words, two_words ? 2 : 1, line);
    else if (has_word(&words, " unit units coordinates ") && unit_among(&words) != UNIT_FROM_FILE)
        heading->unit = unit_among(&words);
}

/* The coordinate that a column holds. Velocities and sizes have axes too. */
static int axis_of(const Words *words) {
    static const char *const names[] = {" x posx xpos ", " y posy ypos ", " z posz zpos "};
    if (has_word(words, " v vel velocity speed acc acceleration size heading direction force "))
        return NO_AXIS;
    for (int axis = 0; axis < COUNT_OF(names); axis++)
        if (has_word(words, names[axis])) return axis;
    return NO_AXIS;
}

static void claim(int *column, int index) {
    if (*column == NO_COLUMN) *column = index;
}

static void read_key_column(const Words *words, int index, Columns *columns) {
    if (has_only(words, " frame frames fr frameid id number no nr index idx ") &&
        has_word(words, " frame frames fr frameid ")) {
        claim(&columns->frame, index);
    } else if (has_only(words, " time t timestamp s sec seconds ms in ") &&
               has_word(words, " time t timestamp seconds ")) {
        if (columns->time == NO_COLUMN) columns->seconds = has_word(words, " ms ") ? 1e-3 : 1;
        claim(&columns->time, index);
    } else if (has_only(words, " id part persid pedid trackid agentid person ped pedestrian agent "
                               "track trajectory individual animal fish bird particle object ")) {
        claim(&columns->id, index);
    } else if (has_only(words, " trial ")) {
        claim(&columns->trial, index);
    }
}

/* The n-th x column goes with the n-th y and the n-th z. No places unless they pair up. */
static Columns columns_named(const Span *cells, int count, LengthUnit *unit, bool *units_differ) {
    Columns columns = {count, NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN, NEW(Place, count + 1),
                       0,     1};
    int found[3] = {0};
    for (int i = 0; i < count; i++) columns.places[i] = (Place){{NO_COLUMN, NO_COLUMN, NO_COLUMN}};
    for (int i = 0; i < count; i++) {
        Words words = words_of(cells[i]);
        int axis = axis_of(&words);
        if (has_only(&words, " qw ") && columns.trial != NO_COLUMN) *unit = UNIT_M; /* our own */
        if (axis == NO_AXIS) {
            read_key_column(&words, i, &columns);
            continue;
        }
        columns.places[found[axis]++].axes[axis] = i;
        LengthUnit stated = unit_among(&words);
        if (stated == UNIT_FROM_FILE || axis == 2) continue;
        if (*unit != UNIT_FROM_FILE && *unit != stated) *units_differ = true;
        *unit = stated;
    }
    if (found[0] == found[1]) columns.place_count = found[0];
    return columns;
}

/* Such as #N/A and #DIV/0!. */
static bool starts_with_spreadsheet_error(Span line) {
    static const char *const errors[] = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"};
    for (int i = 0; i < COUNT_OF(errors); i++)
        if (span_starts_with(line, errors[i])) return true;
    return false;
}

bool line_is_comment(Span line) {
    line = span_trimmed(line);
    if (span_length(line) == 0) return false;
    return *line.start == '%' || (*line.start == '#' && !starts_with_spreadsheet_error(line));
}

static Span without_comment_mark(Span line) {
    if (!line_is_comment(line)) return line;
    while (line.start < line.end && strchr("#% ", *line.start)) line.start++;
    return line;
}

/* In "x [m] y [m]", a unit belongs to the name before it. */
static int join_units(Span *cells, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (kept > 0 && span_length(cells[i]) > 0 && strchr("[(", *cells[i].start))
            cells[kept - 1].end = cells[i].end;
        else
            cells[kept++] = cells[i];
    }
    return kept;
}

/* Takes the line as the header if some separator cuts it into names that include x and y. */
static bool read_names(Span line, Span *cells, Heading *heading, bool *units_differ) {
    for (const char *separator = CELL_SEPARATORS; *separator; separator++) {
        int count =
            cells_split(without_comment_mark(line), *separator, cells, RECORDING_MAX_COLUMNS);
        if (count < 2 || count > RECORDING_MAX_COLUMNS) continue;
        if (*separator == ' ') count = join_units(cells, count);
        LengthUnit unit = UNIT_FROM_FILE;
        bool differ = false;
        Columns columns = columns_named(cells, count, &unit, &differ);
        bool timed = columns.frame != NO_COLUMN || columns.time != NO_COLUMN;
        bool prose = line_is_comment(line) || *separator == ' ';
        if (columns.place_count == 0 || (prose && !timed)) {
            free(columns.places);
            continue;
        }
        free(heading->columns.places);
        heading->columns = columns;
        heading->header = line;
        heading->commented = line_is_comment(line);
        if (unit != UNIT_FROM_FILE) heading->unit = unit;
        *units_differ = differ;
        return true;
    }
    return false;
}

/* The separator that cuts the line into the most numbers, or 0 if it is no row of data. Under
 * names, a row may have text too; without, one cell of it is a damaged row and no title. */
static char separator_of_row(Span line, bool named, Span *cells) {
    char best = 0;
    int most = named ? 0 : 2;
    for (const char *separator = CELL_SEPARATORS; *separator; separator++) {
        int count = cells_split(line, *separator, cells, RECORDING_MAX_COLUMNS);
        int numbers = 0, texts = 0;
        for (int i = 0; i < count && i < RECORDING_MAX_COLUMNS; i++) {
            double value = 0;
            CellKind kind = cell_read(cells[i], &value);
            numbers += cell_is_number(kind);
            texts += kind == CELL_TEXT;
        }
        if (numbers > most && (named || texts <= 1)) {
            most = numbers;
            best = *separator;
        }
    }
    return best;
}

/* Whether a line of text has a cell for each cell of the row below it. */
static bool looks_like_names(Span above, Span row, char separator, Span *cells) {
    return separator != ' ' &&
           cells_split(above, separator, cells, 0) == cells_split(row, separator, cells, 0);
}

bool heading_read(Span text, const char *name, Span *cells, Heading *heading, Error *error) {
    *heading = (Heading){0};
    Span line, title = {0};
    int title_number = 0, lines_with_text = 0;
    for (int number = 1; lines_with_text < MAX_HEADING_LINES && span_next_line(&text, &line);
         number++) {
        if (span_is_blank(line)) continue;
        lines_with_text++;
        bool named = heading->columns.place_count > 0, units_differ = false;
        if (!line_is_comment(line)) heading->separator = separator_of_row(line, named, cells);
        if (heading->separator) {
            heading->data = (Span){line.start, text.end};
            heading->data_line = number;
            if (!named && title_number && looks_like_names(title, line, heading->separator, cells))
                heading->unread_header = title_number;
            return true;
        }
        if (!read_names(line, cells, heading, &units_differ)) read_remark(line, heading);
        if (units_differ)
            return BAD_INPUT(error, "%s:%d: the coordinates have different units", name, number);
        if (line_is_comment(line)) continue;
        title = line;
        title_number = number;
    }
    return BAD_INPUT(error,
                     "%s: no rows of numbers%s; expected \"id frame x y\", or a frame followed by "
                     "the coordinates of each individual",
                     name, text.start < text.end ? " in the first 1000 lines" : "");
}
