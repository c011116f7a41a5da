#include "experiment/groups.h"

#include <string.h>

#include "base/document.h"
#include "experiment/differences.h"

/* Those that could explain a difference in the result. */
static json_t *telling_differences(const json_t *first, const json_t *second) {
    json_t *found = settings_differences(first, second), *value;
    const bool other_task = json_object_get(found, "task");
    const char *path;
    void *next;
    json_object_foreach_safe(found, next, path, value) {
        const bool harmless =
            strcmp(path, "seed") == 0 || (setting_may_change(path) && !setting_ends_run(path));
        if (other_task ? strcmp(path, "task") != 0 : harmless) json_object_del(found, path);
    }
    return found;
}

/* Drops the differences that neither user wrote, unless there are no others. */
static void keep_written(json_t *differences, json_t *first, json_t *second) {
    json_t *kept = json_object(), *pair;
    const char *path;
    json_object_foreach(differences, path, pair) {
        if (settings_at(first, path) || settings_at(second, path))
            json_object_set(kept, path, pair);
    }
    if (json_object_size(kept)) {
        json_object_clear(differences);
        json_object_update(differences, kept);
    }
    json_decref(kept);
}

/* Notes on both sides how the last group of the list differs from an earlier one. */
static void note_differences(json_t *list, size_t earlier, json_t *differences) {
    json_t *pair;
    const char *path;
    json_object_foreach(differences, path, pair) {
        json_object_set(json_array_get(list, earlier), path, json_array_get(pair, 0));
        json_object_set(json_array_get(list, json_array_size(list) - 1), path,
                        json_array_get(pair, 1));
    }
}

static void add_group(RunGroups *groups, json_t *settings, json_t *written) {
    if (!groups->settings)
        *groups = (RunGroups){json_array(), json_array(), json_array(), json_array()};
    json_array_append_new(groups->distinctions, json_object());
    json_array_append_new(groups->varied, json_object());
    json_t *earlier;
    size_t index;
    json_array_foreach(groups->settings, index, earlier) {
        json_t *differences = telling_differences(earlier, settings);
        note_differences(groups->distinctions, index, differences);
        keep_written(differences, json_array_get(groups->written, index), written);
        note_differences(groups->varied, index, differences);
        json_decref(differences);
    }
    json_array_append(groups->settings, settings);
    json_array_append(groups->written, written);
}

int run_groups_place(RunGroups *groups, json_t *settings, json_t *written) {
    const int count = run_groups_count(groups);
    for (int group = 0; group < count; group++) {
        json_t *differences =
            telling_differences(json_array_get(groups->settings, group), settings);
        const bool same = !json_object_size(differences);
        json_decref(differences);
        if (same) return group;
    }
    add_group(groups, settings, written);
    return count;
}

int run_groups_count(const RunGroups *groups) {
    return (int)json_array_size(groups->settings);
}

void run_groups_label(const RunGroups *groups, int group, Buffer *text) {
    json_t *distinction = json_array_get(groups->varied, group), *value;
    const char *path, *separator = "";
    json_object_foreach(distinction, path, value) {
        buffer_print(text, "%s%s=", separator, path);
        document_write_line(value, text);
        separator = " ";
    }
}

void run_groups_free(RunGroups *groups) {
    json_decref(groups->settings);
    json_decref(groups->written);
    json_decref(groups->distinctions);
    json_decref(groups->varied);
    *groups = (RunGroups){0};
}
