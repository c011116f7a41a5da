/* A tree of values read from YAML or JSON, which remembers where each value was written. */
#pragma once

#include <jansson.h>

#include "base/buffer.h"

enum {
    DOCUMENT_MAX_BYTES = 4 << 20,
    DOCUMENT_MAX_DEPTH = 32,
    DOCUMENT_MAX_VALUES = 100000,
    DOCUMENT_MAX_PATH = 256 /* bytes in the dotted path of a value */
};

typedef struct {
    json_t *root;
    json_t *origins; /* dotted path ("cases.0.line") -> "file:line"; "" -> the file's name */
} Document;

/* `raw` is a file's bytes in any encoding that file_decode_text knows; `name` is for messages.
 * An empty YAML file gives a JSON null. */
bool document_from_yaml(Bytes raw, const char *name, Document *document, Error *error);
bool document_from_json(Bytes raw, const char *name, Document *document, Error *error);

/* The value of an unquoted YAML scalar: null, a boolean, a number or text. */
json_t *document_yaml_scalar(const char *text);

/* Takes over the reference to `root`. */
Document document_of(json_t *root, const char *name);
Document document_copy(const Document *document);
void document_free(Document *document);

/* Records where the value at `path`, and all under it, now comes from. */
void document_set_origin(Document *document, const char *path, const char *origin);

/* For readers: records the line of a value that is new to the document. */
void document_note_line(Document *document, const char *path, size_t line);

/* "swim.yaml:4": where the path, or else its nearest ancestor, was written. */
const char *document_origin(const Document *document, const char *path);

/* Sets an ERROR_INPUT that starts with the origin of `path`. */
PRINTF_LIKE(4, 5)
void document_blame(const Document *document, const char *path, Error *error, const char *format,
                    ...);
#define BAD_VALUE(document, path, error, ...) \
    (document_blame(document, path, error, __VA_ARGS__), false)

/* Append text that reads back to the same values, bit for bit. */
void document_write_yaml(const json_t *value, Buffer *out);
void document_write_json(const json_t *value, Buffer *out); /* indented, with short numbers */
void document_write_line(const json_t *value, Buffer *out); /* one line of YAML, for messages */

/* A JSON string for text that may not be UTF-8, such as a file's name: see text_as_utf8. */
json_t *json_text(const char *text);

/* A JSON number, or null for a value that is not finite. */
json_t *json_number_or_null(double value);
