#include "base/text.h"

#include <ctype.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NAME = 96, MAX_COLUMNS = 32, COLUMN_GAP = 2 };

NumberText text_of_number(double value) {
    NumberText number;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (strtod(number.text, NULL) == value) break;
    }
    return number;
}

void text_as_utf8(const char *text, Buffer *out) {
    json_t *checked = json_string(text);
    if (checked) buffer_print(out, "%s", text);
    for (const unsigned char *at = (const unsigned char *)text; !checked && *at; at++) {
        if (*at < 0x80)
            buffer_append(out, at, 1);
        else
            buffer_append(out, (const uint8_t[]){0xc0 | *at >> 6, 0x80 | (*at & 0x3f)}, 2);
    }
    json_decref(checked);
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcasecmp(text + length - suffix_length, suffix) == 0;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, changes and swaps of neighbours, between the starts of long names. */
static int edit_distance(const char *a, const char *b) {
    int rows = (int)strnlen(a, LONGEST_NAME), columns = (int)strnlen(b, LONGEST_NAME);
    int costs[3][LONGEST_NAME + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        int *row = costs[i % 3];
        const int *above = costs[(i + 2) % 3], *two_above = costs[(i + 1) % 3];
        for (int j = 0; j <= columns; j++) {
            row[j] = i + j;
            if (i == 0 || j == 0) continue;
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1,
                             above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return costs[rows % 3][columns];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    int length = (int)strnlen(suggestion->word, LONGEST_NAME);
    int distance = edit_distance(suggestion->word, candidate);
    bool near = distance <= 1 + length / 4 ||
                (length >= 3 && strncasecmp(suggestion->word, candidate, (size_t)length) == 0);
    if (!near || (suggestion->best && distance >= suggestion->distance)) return;
    suggestion->best = candidate;
    suggestion->distance = distance;
}

/* In characters, not bytes. */
static int width_of(const char *cell, size_t size) {
    int width = 0;
    for (size_t i = 0; i < size; i++) width += ((unsigned char)cell[i] & 0xc0) != 0x80;
    return width;
}

static bool looks_numeric(const char *cell, size_t size) {
    return strspn(cell, "0123456789+-.,e%") == size;
}

void text_table(Buffer *out, const char *rows) {
    int widths[MAX_COLUMNS] = {0}, column = 0, line = 0;
    bool wordy[MAX_COLUMNS] = {false};
    for (const char *cell = rows; *cell;) {
        size_t size = strcspn(cell, "\t\n");
        if (width_of(cell, size) > widths[column]) widths[column] = width_of(cell, size);
        if (line > 0 && !looks_numeric(cell, size)) wordy[column] = true;
        line += cell[size] == '\n';
        column = cell[size] == '\t' ? smaller(column + 1, MAX_COLUMNS - 1) : 0;
        cell += size + (cell[size] != 0);
    }

    int owed = 0; /* spaces that are written only if text follows on the line */
    column = 0;
    for (const char *cell = rows; *cell;) {
        size_t size = strcspn(cell, "\t\n");
        int padding = widths[column] - width_of(cell, size);
        owed += wordy[column] ? 0 : padding;
        if (size) buffer_print(out, "%*s%.*s", owed, "", (int)size, cell);
        owed = (size ? 0 : owed) + COLUMN_GAP + (wordy[column] ? padding : 0);
        column = smaller(column + 1, MAX_COLUMNS - 1);
        if (cell[size] != '\t') {
            buffer_print(out, "\n");
            column = owed = 0;
        }
        cell += size + (cell[size] != 0);
    }
}
