/* Reaching one setting by its dotted path. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/settings_rows.h"
#include "base/text.h"

/* A place in a document, which may still be empty. */
typedef struct {
    const Setting *root;
    Document *document;
    bool may_create; /* entries of maps and lists that are not there */
    bool in_default; /* the walk has entered a value that the document left out */
    Setting row;
    json_t *container;
    char key[DOCUMENT_MAX_PATH]; /* in a map */
    size_t index;                /* in a list */
    Buffer path;                 /* so far, with list items by index */
} Place;

static json_t *value_at(const Place *place) {
    json_t *value = !place->container ? place->document->root
                    : json_is_array(place->container)
                        ? json_array_get(place->container, place->index)
                        : json_object_get(place->container, place->key);
    return json_is_null(value) ? NULL : value;
}

static json_t *put(Place *place, json_t *value) {
    if (!place->container) {
        json_decref(place->document->root);
        place->document->root = value;
    } else if (!json_is_array(place->container)) {
        json_object_set_new_nocheck(place->container, place->key, value);
    } else if (place->index < json_array_size(place->container)) {
        json_array_set_new(place->container, place->index, value);
    } else {
        json_array_append_new(place->container, value);
    }
    return value;
}

/* The list or map at this place, made from its default or its short form if need be. */
static json_t *open_container(Place *place, bool list, const char *shorthand) {
    json_t *value = value_at(place);
    place->in_default |= !value;
    if (!value) value = put(place, place->row.fallback ? row_default(&place->row) : json_null());
    if (list ? json_is_array(value) : json_is_object(value)) return value;
    json_t *container = list ? json_array() : json_object();
    if (value && !json_is_null(value)) {
        if (list) json_array_append(container, value);
        if (shorthand) json_object_set(container, shorthand, value);
    }
    return put(place, container);
}

static bool refuse(Buffer *message, Error *error) {
    error_set(error, ERROR_INPUT, "%s", buffer_text(message));
    buffer_free(message);
    return false;
}

static bool enter_section(Place *place, const char *step, const char *rest, Error *error) {
    Setting long_form[3];
    const Setting *rows = place->row.rows;
    const char *shorthand = place->row.shorthand;
    if (place->row.type == SETTING_DISTRIBUTION) {
        row_distribution_rows(&place->row, long_form);
        rows = long_form;
        shorthand = "mean";
    }
    const Setting *row = rows_find(rows, step, strlen(step));
    if (!row) {
        Buffer message = {0};
        rows_describe_unknown(place->root, rows, buffer_text(&place->path), rest, &message);
        return refuse(&message, error);
    }
    json_t *section = open_container(place, false, shorthand);
    TRY(rows_tidy_keys(rows, section, place->document, buffer_text(&place->path), error));
    place->container = section;
    place->row = *row;
    snprintf(place->key, sizeof place->key, "%s", row->name);
    return true;
}

static bool enter_map(Place *place, const char *step, Error *error) {
    json_t *map = open_container(place, false, NULL), *value;
    if (!place->may_create && !json_object_get(map, step)) {
        Suggestion nearest = {.word = step};
        const char *name;
        json_object_foreach(map, name, value) suggestion_offer(&nearest, name);
        Buffer message = {0};
        buffer_print(&message, "there is no \"%s\" under \"%s\"", step, buffer_text(&place->path));
        if (nearest.best) buffer_print(&message, "; did you mean \"%s\"?", nearest.best);
        return refuse(&message, error);
    }
    place->container = map;
    place->row = *place->row.item;
    snprintf(place->key, sizeof place->key, "%s", step);
    return true;
}

static bool enter_list(Place *place, const char *step, Error *error) {
    json_t *list = open_container(place, true, NULL);
    size_t count = json_array_size(list), index = 0;
    for (; index < count; index++) {
        const char *name = json_string_value(json_object_get(json_array_get(list, index), "name"));
        if (name && strcmp(name, step) == 0) break;
    }
    if (index == count) {
        char *end;
        index = strtoul(step, &end, 10);
        if (*end || !*step || index >= count + place->may_create)
            return BAD_INPUT(error, "\"%s\" has no item \"%s\"; it has %zu, counted from 0",
                             buffer_text(&place->path), step, count);
    }
    place->container = list;
    place->index = index;
    snprintf(place->key, sizeof place->key, "%zu", index);
    if (place->row.type == SETTING_VECTOR) {
        place->row.type = SETTING_REAL;
        place->row.fallback = NULL;
    } else {
        place->row = *place->row.item;
    }
    return true;
}

static bool walk(Place *place, const char *path, Error *error) {
    if (strlen(path) >= DOCUMENT_MAX_PATH)
        return BAD_INPUT(error, "a key is longer than the limit of %d", DOCUMENT_MAX_PATH);
    place->row = (Setting){.type = SETTING_SECTION, .rows = place->root};
    for (const char *rest = path;; rest++) {
        size_t length = place->row.dotted_names ? strlen(rest) : strcspn(rest, ".");
        char step[DOCUMENT_MAX_PATH];
        snprintf(step, sizeof step, "%.*s", (int)length, rest);
        SettingType type = place->row.type;
        if (row_is_section(&place->row) || type == SETTING_DISTRIBUTION)
            TRY(enter_section(place, step, rest, error));
        else if (type == SETTING_MAP)
            TRY(enter_map(place, step, error));
        else if (type == SETTING_LIST || type == SETTING_VECTOR)
            TRY(enter_list(place, step, error));
        else
            return BAD_INPUT(error, "unknown setting \"%s\"; did you mean \"%s\"?", path,
                             buffer_text(&place->path));
        buffer_print(&place->path, "%s%s", place->path.size ? "." : "", place->key);
        rest += length;
        if (!*rest) return true;
    }
}

bool settings_assign(const Setting *rows, Document *document, const char *path, json_t *value,
                     const char *origin, Error *error) {
    Place place = {.root = rows, .document = document, .may_create = true};
    bool found = walk(&place, path, error);
    if (found) {
        put(&place, value);
        if (origin) document_set_origin(document, buffer_text(&place.path), origin);
    } else {
        json_decref(value);
        if (origin) error_prefix(error, "%s", origin);
    }
    buffer_free(&place.path);
    return found;
}

bool settings_override(const Setting *rows, Document *document, const char *assignment,
                       Error *error) {
    const char *equals = strchr(assignment, '=');
    if (!equals || equals == assignment)
        return BAD_INPUT(error, "--set %s: expected KEY=VALUE", assignment);
    Arena arena = {0};
    const char *path = arena_print(&arena, "%.*s", (int)(equals - assignment), assignment);
    const char *origin = arena_print(&arena, "--set %s", path);
    Document value;
    bool assigned = document_from_yaml(bytes_of_text(equals + 1), origin, &value, error) &&
                    settings_assign(rows, document, path, json_incref(value.root), origin, error);
    document_free(&value);
    arena_free(&arena);
    return assigned;
}

bool settings_is_written(const Setting *rows, const Document *document, const char *path) {
    Document copy = document_copy(document); /* the walk opens short forms */
    Place place = {.root = rows, .document = &copy};
    const bool written = walk(&place, path, &(Error){0}) && !place.in_default && value_at(&place);
    buffer_free(&place.path);
    document_free(&copy);
    return written;
}

static bool read_number(Place *place, const char *path, SettingNumber *number, Error *error) {
    TRY(walk(place, path, error));
    if (place->row.type == SETTING_DISTRIBUTION) TRY(enter_section(place, "mean", "mean", error));
    const Setting *row = &place->row;
    if (row->type != SETTING_REAL && row->type != SETTING_INTEGER)
        return BAD_INPUT(error, "\"%s\" is not a number", path);
    json_t *value = value_at(place) ? json_incref(value_at(place)) : row_default(row);
    *number = (SettingNumber){json_is_number(value) ? json_number_value(value) : NAN, row->min,
                              row->max, row->type == SETTING_INTEGER, row->unit};
    json_decref(value);
    return true;
}

bool settings_number(const Setting *rows, const Document *resolved, const char *path,
                     SettingNumber *number, Error *error) {
    Document copy = document_copy(resolved); /* the walk opens short forms */
    Place place = {.root = rows, .document = &copy};
    bool found = read_number(&place, path, number, error);
    buffer_free(&place.path);
    document_free(&copy);
    return found;
}
