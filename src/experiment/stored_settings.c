#include "experiment/stored_settings.h"

#include <string.h>
#include <strings.h>

#include "experiment/defaults.h"
#include "experiment/differences.h"
#include "experiment/tasks.h"

/* What this experiment file would resolve to today; NULL if it would be refused. */
static json_t *resolved_today(const TaskType *type, const json_t *written) {
    Arena arena = {0};
    const Setting *rows = defaults_rows(type, &arena);
    Document settings = document_of(json_deep_copy(written), "");
    bool ok = defaults_of_task(type, rows, &settings, &(Error){0});
    defaults_choose_islands(rows, &settings, 1);
    ok = ok && defaults_resolve(rows, &settings, &(Error){0});
    json_t *resolved = ok ? json_incref(settings.root) : NULL;
    document_free(&settings);
    arena_free(&arena);
    return resolved;
}

/* Replaces each value that is the default of `before` with that of the new task. */
static void exchange_defaults(const TaskType *before, const Task *task, Document *settings) {
    json_t *bare = json_pack("{ss}", "task", "");
    json_t *old_defaults = resolved_today(before, bare);
    json_t *new_defaults = resolved_today(task->type, bare);
    json_t *changed = settings_differences(old_defaults, new_defaults), *pair;
    json_t *chosen = settings_differences(old_defaults, settings->root);
    const char *path;
    json_object_foreach(changed, path, pair) {
        json_t *was = json_array_get(pair, 0), *now = json_array_get(pair, 1);
        if (!json_is_null(was) && !json_is_null(now) && !json_object_get(chosen, path))
            settings_assign(task->rows, settings, path, json_incref(now), NULL, &(Error){0});
    }
    json_decref(chosen);
    json_decref(changed);
    json_decref(new_defaults);
    json_decref(old_defaults);
    json_decref(bare);
}

void stored_drop_foreign(const Setting *rows, json_t *root) {
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(root, next, key, value) {
        if (!settings_find(rows, key)) json_object_del(root, key);
    }
}

static bool change_task(const char *stored_task, const Task *task, Document *settings, Arena *arena,
                        Error *error) {
    const TaskType *builtin = tasks_find_builtin(stored_task, arena);
    const TaskType *before = builtin ? builtin : tasks_find_stand_in(settings->root, arena);
    if ((before->offers ^ task->type->offers) & OFFERS_BODY)
        return BAD_VALUE(settings, "task", error,
                         "a genome that was made for %s cannot be tried on %s", stored_task,
                         task->type->name);
    if (builtin) exchange_defaults(builtin, task, settings);
    /* A plugin is not loaded just to be left. Its defaults are those of some built-in task. */
    for (int i = 0; !builtin && (before = tasks_builtin(i, arena)); i++)
        if (before->offers == task->type->offers) exchange_defaults(before, task, settings);
    stored_drop_foreign(task->rows, settings->root);
    return true;
}

bool stored_adapt(const char *stored_task, const Task *task, Document *settings, Error *error) {
    Arena arena = {0};
    const char *name = json_string_value(json_object_get(settings->root, "task"));
    const bool ok = strcasecmp(name, stored_task) == 0 ||
                    change_task(stored_task, task, settings, &arena, error);
    arena_free(&arena);
    if (ok) settings_fill_released(task->rows, settings->root);
    return ok;
}

json_t *stored_resolved(const Task *task, const Document *stored) {
    json_t *filled = json_deep_copy(stored->root);
    settings_fill_released(task->rows, filled);
    json_t *resolved = resolved_today(task->type, filled);
    json_decref(filled);
    return resolved ? resolved : json_deep_copy(stored->root);
}

json_t *stored_former_defaults(const Task *task, const Document *written, const Document *stored) {
    json_t *then = stored_resolved(task, stored), *now = resolved_today(task->type, written->root);
    json_t *differences = now ? settings_differences(then, now) : NULL;
    json_t *former = json_object(), *pair;
    const char *path;
    json_object_foreach(differences, path, pair) {
        if (!json_is_null(json_array_get(pair, 0)))
            json_object_set(former, path, json_array_get(pair, 0));
    }
    json_decref(differences);
    json_decref(now);
    json_decref(then);
    return former;
}

bool stored_apply_former_defaults(const Setting *rows, json_t *former_defaults, Document *settings,
                                  Error *error) {
    /* All are looked up first, since assigning one spells out the default that it lies in. */
    json_t *unwritten = json_object(), *value;
    const char *path;
    json_object_foreach(former_defaults, path, value) {
        if (!settings_is_written(rows, settings, path)) json_object_set(unwritten, path, value);
    }
    bool ok = true;
    json_object_foreach(unwritten, path, value) {
        ok = ok && settings_assign(rows, settings, path, json_deep_copy(value), NULL, error);
    }
    json_decref(unwritten);
    return ok;
}
