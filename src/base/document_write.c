/* Laying out a tree as YAML or JSON that people can read: short numbers, and small things on one
 * line. Jansson's own layout gives 17 digits and a line to each number. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/document.h"
#include "base/text.h"

enum { LINE_WIDTH = 100, INDENT = 2 };

typedef enum { SYNTAX_JSON, SYNTAX_YAML } Syntax;

/* The members of a list or a map, alike. */
typedef struct {
    json_t *container;
    void *next;
    size_t index;
    const char *key; /* NULL in a list */
    const json_t *value;
} Members;

static Members members_of(const json_t *container) {
    Members members = {0};
    memcpy(&members.container, &container, sizeof(json_t *)); /* Jansson iterates without const */
    members.next = json_object_iter(members.container);
    return members;
}

static bool next_member(Members *members) {
    if (members->next) {
        members->key = json_object_iter_key(members->next);
        members->value = json_object_iter_value(members->next);
        members->next = json_object_iter_next(members->container, members->next);
    } else {
        members->value = json_array_get(members->container, members->index);
    }
    members->index++;
    return members->value != NULL;
}

static bool is_safe_unquoted(const char *text) {
    if (!isalpha((unsigned char)text[0])) return false;
    for (const char *letter = text; *letter; letter++)
        if (!isalnum((unsigned char)*letter) && !strchr("_-./", *letter)) return false;
    json_t *value = document_yaml_scalar(text);
    bool stays_text = json_is_string(value);
    json_decref(value);
    return stays_text;
}

static void write_text(const char *text, Syntax syntax, Buffer *out) {
    if (syntax == SYNTAX_YAML && is_safe_unquoted(text)) {
        buffer_print(out, "%s", text);
        return;
    }
    json_t *string = json_text(text);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    buffer_print(out, "%s", quoted ? quoted : "\"?\"");
    free(quoted);
    json_decref(string);
}

static void write_real(double value, Buffer *out) {
    if (value == 0 && signbit(value))
        buffer_print(out, "-0.0"); /* "-0" would read back as the integer 0 */
    else
        buffer_print(out, "%s", text_of_number(value).text);
}

static void write_key(const char *key, Syntax syntax, Buffer *out) {
    if (!key) return;
    write_text(key, syntax, out);
    buffer_print(out, ": ");
}

static void write_flat(const json_t *value, Syntax syntax, Buffer *out) {
    if (json_is_string(value)) {
        write_text(json_string_value(value), syntax, out);
    } else if (json_is_integer(value)) {
        buffer_print(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_real(value)) {
        write_real(json_real_value(value), out);
    } else if (json_is_array(value) || json_is_object(value)) {
        buffer_print(out, json_is_array(value) ? "[" : "{");
        for (Members members = members_of(value); next_member(&members);) {
            if (members.index > 1) buffer_print(out, ", ");
            write_key(members.key, syntax, out);
            write_flat(members.value, syntax, out);
        }
        buffer_print(out, json_is_array(value) ? "]" : "}");
    } else {
        buffer_print(out, json_is_true(value) ? "true" : json_is_false(value) ? "false" : "null");
    }
}

/* Writes the value on the current line, unless it has members and would overrun it. */
static bool try_flat(const json_t *value, Syntax syntax, Buffer *out) {
    size_t start = out->size, line_start = start;
    while (line_start > 0 && out->data[line_start - 1] != '\n') line_start--;
    write_flat(value, syntax, out);
    if (out->size - line_start < LINE_WIDTH ||
        json_array_size(value) + json_object_size(value) == 0)
        return true;
    buffer_truncate(out, start);
    return false;
}

static void write_json(const json_t *value, int indent, Buffer *out) {
    if (try_flat(value, SYNTAX_JSON, out)) return;
    buffer_print(out, json_is_array(value) ? "[" : "{");
    for (Members members = members_of(value); next_member(&members);) {
        buffer_print(out, "%s\n%*s", members.index > 1 ? "," : "", indent + INDENT, "");
        write_key(members.key, SYNTAX_JSON, out);
        write_json(members.value, indent + INDENT, out);
    }
    buffer_print(out, "\n%*s%s", indent, "", json_is_array(value) ? "]" : "}");
}

/* The first member goes on the current line, which is already indented. */
static void write_yaml_block(const json_t *value, int indent, Buffer *out) {
    for (Members members = members_of(value); next_member(&members);) {
        if (members.index > 1) buffer_print(out, "\n%*s", indent, "");
        write_key(members.key, SYNTAX_YAML, out);
        if (!members.key) buffer_print(out, "- ");
        if (try_flat(members.value, SYNTAX_YAML, out)) continue;
        if (members.key) {
            buffer_truncate(out, out->size - 1);
            buffer_print(out, "\n%*s", indent + INDENT, "");
        }
        write_yaml_block(members.value, indent + INDENT, out);
    }
}

void document_write_yaml(const json_t *value, Buffer *out) {
    if (json_object_size(value))
        write_yaml_block(value, 0, out);
    else
        write_flat(value, SYNTAX_YAML, out);
    buffer_print(out, "\n");
}

void document_write_json(const json_t *value, Buffer *out) {
    write_json(value, 0, out);
    buffer_print(out, "\n");
}

void document_write_line(const json_t *value, Buffer *out) {
    write_flat(value, SYNTAX_YAML, out);
}
