/* Finding the task that an experiment names: built in, or a plugin. */
#pragma once

#include "base/task.h"

/* The built-in tasks in turn; NULL after the last. */
const TaskType *tasks_builtin(int index, Arena *arena);

/* NULL if there is none of that name, in any letter case. */
const TaskType *tasks_find_builtin(const char *name, Arena *arena);

/* For a plugin that is not loaded: the built-in task that knows the most of these settings, and so
 * can read its genomes. */
const TaskType *tasks_find_stand_in(const json_t *settings, Arena *arena);

/* A name with a slash, or that ends in .so, is a plugin's path. */
bool tasks_is_plugin_path(const char *name);

typedef struct Plugin {
    void *library;
    const char *path;
    uint64_t hash;
    const TaskType *type;
} Plugin;

/* The plugin lives in the arena; close it before the arena is freed. */
bool plugin_open(const char *path, Arena *arena, Plugin **plugin, Error *error);
void plugin_close(Plugin *plugin);
