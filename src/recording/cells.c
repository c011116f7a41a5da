#include "recording/cells.h"

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

static const char no_break_space[] = "\xC2\xA0", minus_sign[] = "\xE2\x88\x92";

TextSpan span_of_text(const char *text) {
    return (TextSpan){text, text + strlen(text)};
}

bool span_same_letters(TextSpan a, TextSpan b) {
    return span_length(a) == span_length(b) && strncasecmp(a.start, b.start, span_length(a)) == 0;
}

bool span_starts_with(TextSpan span, const char *prefix) {
    size_t length = strlen(prefix);
    return span_length(span) >= (long)length && memcmp(span.start, prefix, length) == 0;
}

static bool is_space(char c) {
    return c == ' ' || c == '\t';
}

bool span_next_line(TextSpan *text, TextSpan *line) {
    if (text->start >= text->end) return false;
    const char *newline = memchr(text->start, '\n', span_length(*text));
    *line = (TextSpan){text->start, newline ? newline : text->end};
    text->start = newline ? newline + 1 : text->end;
    return true;
}

static bool is_padding(char c) {
    return is_space(c) || c == '"' || c == '\'';
}

TextSpan span_trimmed(TextSpan span) {
    for (;;) {
        long length = span_length(span);
        if (length >= 1 && is_padding(span.start[0]))
            span.start++;
        else if (length >= 1 && is_padding(span.end[-1]))
            span.end--;
        else if (span_starts_with(span, no_break_space))
            span.start += 2;
        else if (length >= 2 &&
                 span_starts_with((TextSpan){span.end - 2, span.end}, no_break_space))
            span.end -= 2;
        else
            return span;
    }
}

bool span_is_blank(TextSpan line) {
    for (const char *c = line.start; c < line.end; c++)
        if (!strchr(CELL_SEPARATORS "\"\x1A", *c)) return false;
    return true;
}

static const char *cell_end(const char *at, const char *end, char separator) {
    for (bool quoted = false; at < end; at++) {
        if (*at == '"') quoted = !quoted;
        if (!quoted && (separator == ' ' ? is_space(*at) : *at == separator)) break;
    }
    return at;
}

int cells_split(TextSpan line, char separator, TextSpan *cells, int most) {
    int index = 0, count = 0;
    for (const char *at = line.start; at < line.end;) {
        const char *end = cell_end(at, line.end, separator);
        TextSpan cell = span_trimmed((TextSpan){at, end});
        at = end < line.end ? end + 1 : end;
        if (separator == ' ' && span_length(cell) == 0) continue;
        if (index < most) cells[index] = cell;
        index++;
        if (span_length(cell) > 0) count = index;
    }
    return count;
}

static bool is_missing(TextSpan cell) {
    static const char *const words[] = {"",     "nan",  "-nan", "na",   "n/a", "#n/a",
                                        "null", "none", "inf",  "-inf", "-",   "?"};
    for (int i = 0; i < COUNT_OF(words); i++)
        if (span_same_letters(cell, span_of_text(words[i]))) return true;
    return false;
}

/* Most cells are a few digits with a point. Their digits and the power of ten are exact in a
 * double, so one division gives what strtod does, several times faster. */
static CellKind read_plain_decimal(TextSpan cell, double *value) {
    enum { EXACT_DIGITS = 15 };
    if (span_length(cell) == 0 || span_length(cell) > EXACT_DIGITS) return CELL_TEXT;
    bool negative = *cell.start == '-', pointed = false;
    int64_t digits = 0, divisor = 1;
    for (const char *c = cell.start + negative; c < cell.end; c++) {
        if (*c == '.' && !pointed) {
            pointed = true;
            continue;
        }
        if (*c < '0' || *c > '9') return CELL_TEXT;
        digits = 10 * digits + (*c - '0');
        if (pointed) divisor *= 10;
    }
    if (span_length(cell) == negative + pointed) return CELL_TEXT;
    *value = (double)(negative ? -digits : digits) / (double)divisor;
    return pointed ? CELL_POINT : CELL_WHOLE;
}

CellKind cell_read(TextSpan cell, double *value) {
    CellKind kind = read_plain_decimal(cell, value);
    if (kind != CELL_TEXT) return kind;
    char digits[64];
    int length = 0;
    kind = CELL_WHOLE;
    TextSpan rest = cell;
    if (span_starts_with(rest, minus_sign)) {
        digits[length++] = '-';
        rest.start += strlen(minus_sign);
    }
    if (span_length(rest) == 0 || span_length(cell) >= COUNT_OF(digits))
        return is_missing(cell) ? CELL_MISSING : CELL_TEXT;
    for (const char *c = rest.start; c < rest.end; c++) {
        if (*c == '.') kind = CELL_POINT;
        if (*c == ',') kind = CELL_COMMA;
        if (!isdigit((unsigned char)*c) && !strchr("+-.,eE", *c))
            return is_missing(cell) ? CELL_MISSING : CELL_TEXT;
        digits[length++] = *c == ',' ? '.' : *c;
    }
    digits[length] = '\0';
    char *end = NULL;
    *value = strtod(digits, &end);
    if (*end || !isfinite(*value) || rest.end[-1] == ',')
        return is_missing(cell) ? CELL_MISSING : CELL_TEXT;
    return kind;
}
