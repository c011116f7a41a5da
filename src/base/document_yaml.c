/* Reading YAML into a document, through libyaml's events, so that limits apply as it goes. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <yaml.h>

#include "base/document.h"
#include "base/file.h"
#include "base/memory.h"

#define NO_BREAK_SPACE "\xc2\xa0"

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event; /* the current one */
    const char *text;
    Document *document;
    json_t *anchors;
    Buffer path;
    int values;
    size_t text_size; /* of all strings, counting each use of an alias */
    Error *error;
} Loader;

/* 0x1f and 0o17. */
static json_t *number_in_other_base(const char *text) {
    const char *digits = text + (*text == '-' || *text == '+');
    if (digits[0] != '0' || (digits[1] != 'x' && digits[1] != 'o')) return NULL;
    const bool hexadecimal = digits[1] == 'x';
    digits += 2;
    if (!*digits || digits[strspn(digits, hexadecimal ? "0123456789abcdefABCDEF" : "01234567")])
        return NULL;
    errno = 0;
    const long long whole = strtoll(digits, NULL, hexadecimal ? 16 : 8);
    return errno ? NULL : json_integer(*text == '-' ? -whole : whole);
}

static json_t *number_of(const char *text) {
    if (strpbrk(text, "xo")) return number_in_other_base(text);
    if (!*text || text[strspn(text, "0123456789+-.eE")]) return NULL;
    char *end;
    errno = 0;
    long long whole = strtoll(text, &end, 10);
    if (!*end && !errno) return json_integer(whole);
    double real = strtod(text, &end);
    return !*end && isfinite(real) ? json_real(real) : NULL;
}

json_t *document_yaml_scalar(const char *text) {
    if (!*text || strcmp(text, "~") == 0 || strcasecmp(text, "null") == 0) return json_null();
    if (strcasecmp(text, "true") == 0) return json_true();
    if (strcasecmp(text, "false") == 0) return json_false();
    json_t *number = number_of(text);
    return number ? number : json_string_nocheck(text);
}

static bool refuse_at(const Loader *loader, size_t line, const char *what) {
    return BAD_INPUT(loader->error, "%s:%zu: %s", document_origin(loader->document, ""), line + 1,
                     what);
}

static PRINTF_LIKE(2, 3) bool refuse(const Loader *loader, const char *format, ...) {
    Buffer what = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(&what, format, arguments);
    va_end(arguments);
    refuse_at(loader, loader->event.start_mark.line, buffer_text(&what));
    buffer_free(&what);
    return false;
}

static bool is_indented_with_tab(const char *text, size_t line) {
    for (; line > 0 && text; line--) {
        text = strchr(text, '\n');
        if (text) text++;
    }
    return text && text[strspn(text, " ")] == '\t';
}

static bool advance(Loader *loader) {
    yaml_event_delete(&loader->event);
    const yaml_parser_t *parser = &loader->parser;
    if (yaml_parser_parse(&loader->parser, &loader->event)) return true;
    size_t line = parser->problem_mark.line;
    if (parser->error == YAML_READER_ERROR)
        for (size_t i = 0; i < parser->problem_offset && loader->text[i]; i++)
            line += loader->text[i] == '\n';
    if (is_indented_with_tab(loader->text, line))
        return refuse_at(loader, line, "this line is indented with a tab; YAML needs spaces");
    if (strstr(loader->text, NO_BREAK_SPACE))
        return refuse_at(
            loader, line,
            "not valid YAML: the file has a no-break space where a plain one may belong");
    char what[256];
    int length = snprintf(what, sizeof what, "not valid YAML: %.100s",
                          parser->problem ? parser->problem : "out of memory");
    if (parser->context)
        snprintf(what + length, sizeof what - (size_t)length, " (%.80s from line %zu)",
                 parser->context, parser->context_mark.line + 1);
    return refuse_at(loader, line, what);
}

static bool count_value(Loader *loader, int depth, size_t text_size) {
    if (depth > DOCUMENT_MAX_DEPTH)
        return refuse(loader, "nested deeper than the limit of %d levels", DOCUMENT_MAX_DEPTH);
    if (++loader->values > DOCUMENT_MAX_VALUES)
        return refuse(loader, "more than the limit of %d values", DOCUMENT_MAX_VALUES);
    loader->text_size += text_size;
    if (loader->text_size > 4 * (size_t)DOCUMENT_MAX_BYTES)
        return refuse(loader, "its aliases expand past the limit of size");
    return true;
}

/* An alias costs what it expands to. */
static bool count_tree(Loader *loader, json_t *value, int depth) {
    TRY(count_value(loader, depth, json_string_length(value)));
    const char *key;
    json_t *child;
    json_object_foreach(value, key, child) {
        loader->text_size += strlen(key);
        TRY(count_tree(loader, child, depth + 1));
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        TRY(count_tree(loader, json_array_get(value, i), depth + 1));
    return true;
}

static json_t *load_value(Loader *loader, int depth);

/* Loads the value that starts with the current event, as `step` of the current path. */
static json_t *load_child(Loader *loader, const char *step, size_t line, int depth) {
    size_t length = loader->path.size;
    buffer_print(&loader->path, "%s%s", length ? "." : "", step);
    if (loader->path.size > DOCUMENT_MAX_PATH) {
        refuse(loader, "a key's whole path is longer than the limit of %d", DOCUMENT_MAX_PATH);
        return NULL;
    }
    document_note_line(loader->document, buffer_text(&loader->path), line + 1);
    json_t *child = load_value(loader, depth + 1);
    buffer_truncate(&loader->path, length);
    return child;
}

static bool load_items(Loader *loader, json_t *list, int depth) {
    for (;;) {
        TRY(advance(loader));
        if (loader->event.type == YAML_SEQUENCE_END_EVENT) return true;
        char index[24];
        snprintf(index, sizeof index, "%zu", json_array_size(list));
        json_t *item = load_child(loader, index, loader->event.start_mark.line, depth);
        TRY(item);
        json_array_append_new(list, item);
    }
}

static bool load_member(Loader *loader, json_t *map, int depth) {
    if (loader->event.type != YAML_SCALAR_EVENT) return refuse(loader, "a key must be plain text");
    char key[DOCUMENT_MAX_PATH + 2];
    snprintf(key, sizeof key, "%s", (const char *)loader->event.data.scalar.value);
    if (json_object_get(map, key)) return refuse(loader, "\"%s\" is given twice", key);
    size_t line = loader->event.start_mark.line;
    TRY(advance(loader));
    json_t *value = load_child(loader, key, line, depth);
    TRY(value);
    json_object_set_new_nocheck(map, key, value);
    return true;
}

/* "<<" takes a map, or a list of them. The map's own keys come first, and then the earlier map's.
 */
static bool merge_into(Loader *loader, json_t *map) {
    json_t *merged = json_object_get(map, "<<");
    if (!merged) return true;
    const size_t count = json_is_array(merged) ? json_array_size(merged) : 1;
    for (size_t i = 0; i < count; i++) {
        json_t *other = json_is_array(merged) ? json_array_get(merged, i) : merged;
        if (!json_is_object(other))
            return refuse(loader, "\"<<\" takes a map, such as *name, or a list of maps");
        json_object_update_missing(map, other);
    }
    json_object_del(map, "<<");
    return true;
}

static bool load_members(Loader *loader, json_t *map, int depth) {
    for (;;) {
        TRY(advance(loader));
        if (loader->event.type == YAML_MAPPING_END_EVENT) break;
        TRY(load_member(loader, map, depth));
    }
    return merge_into(loader, map);
}

/* A tag such as !!int says what a scalar is, even in quotes. */
static json_t *load_scalar(Loader *loader) {
    static const char core[] = "tag:yaml.org,2002:";
    const yaml_event_t *event = &loader->event;
    const char *text = (const char *)event->data.scalar.value;
    const char *tag = (const char *)event->data.scalar.tag;
    if (event->data.scalar.plain_implicit) return document_yaml_scalar(text);
    const char *type = tag && strncmp(tag, core, strlen(core)) == 0 ? tag + strlen(core) : "";
    json_t *value = document_yaml_scalar(text);
    const bool is_int = strcmp(type, "int") == 0, is_float = strcmp(type, "float") == 0;
    const bool is_bool = strcmp(type, "bool") == 0, is_null = strcmp(type, "null") == 0;
    if ((is_int && json_is_integer(value)) || (is_float && json_is_number(value)) ||
        (is_bool && !json_is_number(value)) || is_null)
        return value;
    json_decref(value);
    if (!is_int && !is_float && !is_bool) return json_string_nocheck(text);
    refuse(loader, "\"%.40s\" is no !!%s", text, type);
    return NULL;
}

static json_t *load_alias(Loader *loader, int depth) {
    const char *name = (const char *)loader->event.data.alias.anchor;
    json_t *target = json_object_get(loader->anchors, name);
    if (!target) refuse(loader, "the alias *%s has no anchor before it", name);
    return target && count_tree(loader, target, depth) ? json_deep_copy(target) : NULL;
}

static json_t *load_value(Loader *loader, int depth) {
    const yaml_event_t *event = &loader->event;
    if (event->type == YAML_ALIAS_EVENT) return load_alias(loader, depth);
    bool scalar = event->type == YAML_SCALAR_EVENT, list = event->type == YAML_SEQUENCE_START_EVENT;
    if (!count_value(loader, depth, scalar ? event->data.scalar.length : 0)) return NULL;

    const yaml_char_t *label = scalar ? event->data.scalar.anchor
                               : list ? event->data.sequence_start.anchor
                                      : event->data.mapping_start.anchor;
    char *anchor = label ? memory_copy_text((const char *)label) : NULL;
    json_t *value;
    if (scalar) {
        value = load_scalar(loader);
    } else {
        value = list ? json_array() : json_object();
        if (!(list ? load_items : load_members)(loader, value, depth)) {
            json_decref(value);
            value = NULL;
        }
    }
    if (anchor && value) json_object_set_nocheck(loader->anchors, anchor, value);
    free(anchor);
    return value;
}

static bool load_stream(Loader *loader) {
    TRY(advance(loader));
    for (;;) {
        TRY(advance(loader));
        if (loader->event.type == YAML_STREAM_END_EVENT) return true;
        size_t line = loader->event.start_mark.line;
        TRY(advance(loader));
        json_t *root = load_value(loader, 0);
        TRY(root);
        if (json_is_null(loader->document->root)) {
            loader->document->root = root;
        } else if (!json_is_null(root)) {
            json_decref(root);
            return refuse_at(loader, line, "a second document starts here; a file holds only one");
        }
        TRY(advance(loader));
    }
}

bool document_from_yaml(Bytes raw, const char *name, Document *document, Error *error) {
    *document = document_of(json_null(), name);
    Buffer text = {0};
    Loader loader = {.document = document, .anchors = json_object(), .error = error};
    bool loaded = file_decode_text(raw, name, &text, error);
    if (loaded) {
        loader.text = buffer_text(&text);
        yaml_parser_initialize(&loader.parser);
        yaml_parser_set_input_string(&loader.parser, (const unsigned char *)loader.text, text.size);
        loaded = load_stream(&loader);
        yaml_event_delete(&loader.event);
        yaml_parser_delete(&loader.parser);
    }
    json_decref(loader.anchors);
    buffer_free(&loader.path);
    buffer_free(&text);
    if (!loaded) document_free(document);
    return loaded;
}
