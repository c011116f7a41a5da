/* Text for people: exact numbers, suggestions for misspelt names, and aligned tables. */
#pragma once

#include "base/buffer.h"

typedef struct {
    char text[32];
} NumberText;

/* The shortest decimal form that reads back as the same double: text_of_number(x).text. */
NumberText text_of_number(double value);

/* Appends the text as UTF-8. A file's name may be in any encoding: where it is not UTF-8, its bytes
 * are taken as Latin-1. */
void text_as_utf8(const char *text, Buffer *out);

/* Ignores letter case. */
bool text_ends_with(const char *text, const char *suffix);

/* Finds the candidate nearest to a word. Start with (Suggestion){.word = word}, offer each
 * candidate, then read `best`, which stays NULL if none is near. */
typedef struct {
    const char *word, *best;
    int distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);

/* Appends `rows`, lines whose cells are separated by tabs, with the columns lined up. Columns of
 * numbers are set flush right. */
void text_table(Buffer *out, const char *rows);
