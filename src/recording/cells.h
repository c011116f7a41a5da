/* The cells of one line of a table, and the numbers in them, as spreadsheets write them. */
#pragma once

#include <stdbool.h>

/* A stretch of text that someone else owns. */
typedef struct {
    const char *start, *end;
} TextSpan;

/* For printf's "%.*s": at most the first 40 bytes. */
#define SPAN_SHOWN(span) (int)(span_length(span) < 40 ? span_length(span) : 40), (span).start

static inline long span_length(TextSpan span) {
    return span.end - span.start;
}

TextSpan span_of_text(const char *text);
bool span_same_letters(TextSpan a, TextSpan b); /* in any case */
bool span_starts_with(TextSpan span, const char *prefix);

/* Takes the next line off the front of `text`. False at the end. */
bool span_next_line(TextSpan *text, TextSpan *line);

/* Without the spaces and quotes round it. */
TextSpan span_trimmed(TextSpan span);

/* Nothing but spaces and separators. */
bool span_is_blank(TextSpan line);

/* The separators that a table may use, best guess first. A space stands for any run of blanks. */
#define CELL_SEPARATORS ";\t|, "

/* Fills at most `most` trimmed cells and returns how many there are, up to the last that is not
 * empty. Separators between double quotes are text. */
int cells_split(TextSpan line, char separator, TextSpan *cells, int most);

typedef enum {
    CELL_TEXT,
    CELL_MISSING, /* empty, NaN, NA and the like */
    CELL_WHOLE,   /* a number without a decimal mark */
    CELL_POINT,   /* a number with a decimal point */
    CELL_COMMA    /* a number with a decimal comma */
} CellKind;

static inline bool cell_is_number(CellKind kind) {
    return kind >= CELL_WHOLE;
}

/* `value` is set for a number, and is finite. */
CellKind cell_read(TextSpan cell, double *value);
