#include "pedestrian/variables.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

enum { DEEPEST_NESTING = 32 };

typedef struct {
    const char *at;
    SettingList variables;
    int depth;
    Error *error;
} Expression;

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '.')
        length++;
    return length;
}

/* Steps over the next character if it is this one. */
static bool take(Expression *expression, char wanted) {
    expression->at += strspn(expression->at, " \t\n");
    if (*expression->at != wanted) return false;
    expression->at++;
    return true;
}

static bool refuse(const Expression *expression, const char *expected) {
    return BAD_INPUT(expression->error, "in ${...}, expected %s at \"%.20s\"", expected,
                     expression->at);
}

static bool read_word(Expression *expression, double *value) {
    char word[64];
    size_t length = word_length(expression->at);
    if (length == 0 || length >= sizeof word) return refuse(expression, "a number or a variable");
    memcpy(word, expression->at, length);
    word[length] = '\0';
    expression->at += length;
    Suggestion nearest = {.word = word};
    for (int i = 0; i < expression->variables.count; i++) {
        *value = ((const double *)expression->variables.items)[i];
        if (strcmp(expression->variables.names[i], word) == 0) return true;
        suggestion_offer(&nearest, expression->variables.names[i]);
    }
    json_t *scalar = document_yaml_scalar(word);
    bool is_number = json_is_number(scalar);
    *value = json_number_value(scalar);
    json_decref(scalar);
    if (is_number) return true;
    if (nearest.best)
        return BAD_INPUT(expression->error, "unknown variable \"%s\"; did you mean \"%s\"?", word,
                         nearest.best);
    return BAD_INPUT(expression->error,
                     "unknown variable \"%s\"; give it a value under \"variables\"", word);
}

static bool read_sum(Expression *expression, double *value);

static bool read_factor(Expression *expression, double *value) {
    double sign = 1;
    while (take(expression, '-')) sign = -sign;
    if (take(expression, '(')) {
        if (++expression->depth > DEEPEST_NESTING) return refuse(expression, "fewer brackets");
        TRY(read_sum(expression, value));
        if (!take(expression, ')')) return refuse(expression, "\")\"");
        expression->depth--;
    } else {
        TRY(read_word(expression, value));
    }
    *value *= sign;
    return true;
}

static bool read_product(Expression *expression, double *value) {
    TRY(read_factor(expression, value));
    for (;;) {
        bool times = take(expression, '*');
        if (!times && !take(expression, '/')) return true;
        double factor = 0;
        TRY(read_factor(expression, &factor));
        *value = times ? *value * factor : *value / factor;
    }
}

static bool read_sum(Expression *expression, double *value) {
    TRY(read_product(expression, value));
    for (;;) {
        bool plus = take(expression, '+');
        if (!plus && !take(expression, '-')) return true;
        double term = 0;
        TRY(read_product(expression, &term));
        *value += plus ? term : -term;
    }
}

static bool expand(Expression *expression, Buffer *out) {
    for (const char *mark; (mark = strstr(expression->at, "${"));) {
        buffer_append(out, expression->at, (size_t)(mark - expression->at));
        expression->at = mark + 2;
        double value = 0;
        TRY(read_sum(expression, &value));
        if (!take(expression, '}')) return refuse(expression, "+, -, *, / or \"}\"");
        if (!isfinite(value))
            return BAD_INPUT(expression->error, "%.*s has no finite value",
                             (int)(expression->at - mark), mark);
        buffer_print(out, "%s", text_of_number(value).text);
    }
    buffer_print(out, "%s", expression->at);
    return true;
}

bool variables_expand(const char *text, SettingList variables, Arena *arena, const char **expanded,
                      Error *error) {
    Buffer out = {0};
    bool ok = expand(&(Expression){text, variables, 0, error}, &out);
    *expanded = arena_print(arena, "%s", buffer_text(&out));
    buffer_free(&out);
    return ok;
}

bool variables_mention(const char *text, const char *name) {
    for (const char *at = text; (at = strstr(at, "${"));)
        while (*at && *at != '}') {
            size_t length = word_length(at);
            if (length == strlen(name) && strncmp(at, name, length) == 0) return true;
            at += length ? length : 1;
        }
    return false;
}
