/* Documents and the origins of their values. */
#include "base/document.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

Document document_of(json_t *root, const char *name) {
    Document document = {root, json_object()};
    json_object_set_new(document.origins, "", json_string_nocheck(name));
    return document;
}

Document document_copy(const Document *document) {
    return (Document){json_deep_copy(document->root), json_copy(document->origins)};
}

void document_free(Document *document) {
    json_decref(document->root);
    json_decref(document->origins);
    *document = (Document){0};
}

/* Origins are kept under lower-case paths, because settings may be written in any case. */
typedef struct {
    char text[DOCUMENT_MAX_PATH + 1];
} OriginKey;

static OriginKey key_of(const char *path) {
    OriginKey key = {{0}};
    for (size_t i = 0; path[i] && i < DOCUMENT_MAX_PATH; i++)
        key.text[i] = (char)tolower((unsigned char)path[i]);
    return key;
}

void document_note_line(Document *document, const char *path, size_t line) {
    if (!*path) return;
    Buffer origin = {0};
    buffer_print(&origin, "%s:%zu", document_origin(document, ""), line);
    json_object_set_new_nocheck(document->origins, key_of(path).text,
                                json_string_nocheck(buffer_text(&origin)));
    buffer_free(&origin);
}

void document_set_origin(Document *document, const char *path, const char *origin) {
    if (!document->origins) document->origins = json_object();
    size_t length = strlen(path);
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(document->origins, next, key, value) {
        if (strncasecmp(key, path, length) == 0 && key[length] == '.')
            json_object_del(document->origins, key);
    }
    json_object_set_new_nocheck(document->origins, key_of(path).text, json_string_nocheck(origin));
}

const char *document_origin(const Document *document, const char *path) {
    OriginKey key = key_of(path);
    for (;;) {
        const char *origin = json_string_value(json_object_get(document->origins, key.text));
        if (origin) return origin;
        if (!key.text[0]) return "settings";
        char *dot = strrchr(key.text, '.');
        *(dot ? dot : key.text) = 0;
    }
}

void document_blame(const Document *document, const char *path, Error *error, const char *format,
                    ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(&message, format, arguments);
    va_end(arguments);
    error_set(error, ERROR_INPUT, "%s: %s", document_origin(document, path), buffer_text(&message));
    buffer_free(&message);
}

json_t *json_number_or_null(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_text(const char *text) {
    Buffer valid = {0};
    text_as_utf8(text, &valid);
    json_t *string = json_string(buffer_text(&valid));
    buffer_free(&valid);
    return string;
}
