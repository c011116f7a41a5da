/* Reading JSON into a document. Jansson parses; this adds the limits and the line numbers. */
#include <string.h>

#include "base/document.h"
#include "base/file.h"

typedef struct {
    const char *at;
    size_t line;
} Cursor;

/* Moves past the next bracket, comma or colon that is not inside a string, and gives it. */
static char next_mark(Cursor *cursor) {
    bool in_string = false;
    while (*cursor->at) {
        char letter = *cursor->at++;
        if (letter == '\n')
            cursor->line++;
        else if (letter == '"')
            in_string = !in_string;
        else if (in_string && letter == '\\' && *cursor->at)
            cursor->at++;
        else if (!in_string && strchr("[]{},:", letter))
            return letter;
    }
    return 0;
}

static bool check_limits(const char *text, const char *name, Error *error) {
    Cursor cursor = {text, 1};
    int depth = 0, values = 0;
    for (char mark; (mark = next_mark(&cursor));) {
        bool opens = mark == '[' || mark == '{';
        depth += opens - (mark == ']' || mark == '}');
        values += opens || mark == ',';
        if (depth > DOCUMENT_MAX_DEPTH)
            return BAD_INPUT(error, "%s:%zu: nested deeper than the limit of %d levels", name,
                             cursor.line, DOCUMENT_MAX_DEPTH);
        if (values > DOCUMENT_MAX_VALUES)
            return BAD_INPUT(error, "%s:%zu: more than the limit of %d values", name, cursor.line,
                             DOCUMENT_MAX_VALUES);
    }
    return true;
}

/* Walks the text and the tree that it parsed to, in step. */
static void note_lines(Document *document, json_t *value, Cursor *cursor, Buffer *path) {
    for (; *cursor->at && strchr(" \t\n", *cursor->at); cursor->at++)
        cursor->line += *cursor->at == '\n';
    if (path->size <= DOCUMENT_MAX_PATH)
        document_note_line(document, buffer_text(path), cursor->line);
    if (!json_is_object(value) && !json_is_array(value)) return;

    size_t length = path->size, count = json_object_size(value) + json_array_size(value);
    void *member = json_object_iter(value);
    next_mark(cursor);
    if (count == 0) next_mark(cursor);
    for (size_t i = 0; i < count; i++) {
        if (length) buffer_print(path, ".");
        if (member) {
            buffer_print(path, "%.*s", DOCUMENT_MAX_PATH, json_object_iter_key(member));
            next_mark(cursor);
            note_lines(document, json_object_iter_value(member), cursor, path);
            member = json_object_iter_next(value, member);
        } else {
            buffer_print(path, "%zu", i);
            note_lines(document, json_array_get(value, i), cursor, path);
        }
        next_mark(cursor);
        buffer_truncate(path, length);
    }
}

/* Jansson says which token it met; this says why people write it. */
static const char *likely_cause(const char *text, const json_error_t *problem) {
    if (!text[strspn(text, " \t\n")]) return "the file is empty";
    size_t at = problem->position > 0 ? (size_t)problem->position - 1 : 0;
    if (at >= strlen(text)) return problem->text;
    if (text[at] == '/' || text[at] == '#') return "JSON has no comments";
    size_t before = at;
    while (before > 0 && strchr(" \t\n", text[before - 1])) before--;
    if (strchr("]}", text[at]) && before > 0 && text[before - 1] == ',')
        return "JSON allows no comma after the last item";
    return problem->text;
}

static bool parse(const char *text, const char *name, Document *document, Error *error) {
    TRY(check_limits(text, name, error));
    json_error_t problem;
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
    if (!root)
        return BAD_INPUT(error, "%s:%d: not valid JSON: %s", name, problem.line,
                         likely_cause(text, &problem));
    *document = document_of(root, name);
    Buffer path = {0};
    note_lines(document, root, &(Cursor){text, 1}, &path);
    buffer_free(&path);
    return true;
}

bool document_from_json(Bytes raw, const char *name, Document *document, Error *error) {
    *document = (Document){0};
    Buffer text = {0};
    bool parsed = file_decode_text(raw, name, &text, error) &&
                  parse(buffer_text(&text), name, document, error);
    buffer_free(&text);
    return parsed;
}
