/* The words in a column's name or in a remark, whatever their case and punctuation. */
#pragma once

#include "recording/cells.h"
#include "recording/recording.h"

enum { MAX_WORDS = 24, WORD_SIZE = 24 };

/* Runs of letters and of digits, in lower case. "fish1_headX" has fish, 1, head and x. */
typedef struct {
    char text[MAX_WORDS][WORD_SIZE];
    const char *starts[MAX_WORDS];
    int count;
} Words;

Words words_of(TextSpan span);

/* A `list` has a space before and after each of its words: " x posx ". */
bool word_is_among(const char *word, const char *list);
int words_find(const Words *words, const char *list); /* -1 if none is in the list */
bool words_have(const Words *words, const char *list);
bool words_have_only(const Words *words, const char *list); /* and at least one */

void words_add(Words *words, const char *word);

typedef struct {
    char text[MAX_WORDS * WORD_SIZE];
} JoinedWords;

/* With underscores between them: the one spelling of a name. */
JoinedWords words_joined(const Words *words);

/* UNIT_FROM_FILE if no word is a unit of length. */
LengthUnit word_unit(const char *word);
LengthUnit words_unit(const Words *words);
