#include "recording/words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* A capital starts a new word, as in "posX", but not after a single letter: "dX" and "vX" are no
 * positions. */
static bool starts_new_word(const char *at, int length) {
    return length > 1 && isupper((unsigned char)at[0]) && islower((unsigned char)at[-1]);
}

Words words_of(TextSpan span) {
    Words words = {0};
    for (const char *at = span.start; at < span.end && words.count < MAX_WORDS;) {
        if (!isalnum((unsigned char)*at)) {
            at++;
            continue;
        }
        int (*belongs)(int) = isdigit((unsigned char)*at) ? isdigit : isalpha;
        words.starts[words.count] = at;
        for (int length = 0;
             at < span.end && belongs((unsigned char)*at) && !starts_new_word(at, length); at++)
            if (length < WORD_SIZE - 1)
                words.text[words.count][length++] = (char)tolower((unsigned char)*at);
        words.count++;
    }
    return words;
}

bool word_is_among(const char *word, const char *list) {
    char padded[WORD_SIZE + 2] = " ";
    size_t length = strnlen(word, WORD_SIZE - 1);
    memcpy(padded + 1, word, length);
    padded[length + 1] = ' ';
    return strstr(list, padded) != NULL;
}

int words_find(const Words *words, const char *list) {
    for (int i = 0; i < words->count; i++)
        if (word_is_among(words->text[i], list)) return i;
    return -1;
}

bool words_have(const Words *words, const char *list) {
    return words_find(words, list) >= 0;
}

bool words_have_only(const Words *words, const char *list) {
    for (int i = 0; i < words->count; i++)
        if (!word_is_among(words->text[i], list)) return false;
    return words->count > 0;
}

void words_add(Words *words, const char *word) {
    if (words->count < MAX_WORDS) snprintf(words->text[words->count++], WORD_SIZE, "%s", word);
}

JoinedWords words_joined(const Words *words) {
    JoinedWords joined = {""};
    for (int i = 0, length = 0; i < words->count; i++)
        length += snprintf(joined.text + length, sizeof joined.text - (size_t)length, "%s%s",
                           i ? "_" : "", words->text[i]);
    return joined;
}

LengthUnit word_unit(const char *word) {
    static const char *const spellings[] = {
        [UNIT_M] = " m metres meters metre meter ",
        [UNIT_CM] = " cm centimetres centimeters centimetre centimeter ",
        [UNIT_MM] = " mm millimetres millimeters millimetre millimeter ",
        [UNIT_PX] = " px pixel pixels ",
        [UNIT_FT] = " ft feet "};
    for (LengthUnit unit = UNIT_M; (int)unit < COUNT_OF(spellings); unit++)
        if (word_is_among(word, spellings[unit])) return unit;
    return UNIT_FROM_FILE;
}

/* A lone "m" may be anything, so any other unit comes first. */
LengthUnit words_unit(const Words *words) {
    LengthUnit found = UNIT_FROM_FILE;
    for (int i = 0; i < words->count && found <= UNIT_M; i++)
        if (word_unit(words->text[i]) != UNIT_FROM_FILE) found = word_unit(words->text[i]);
    return found;
}
