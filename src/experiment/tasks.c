/* The built-in tasks. */
#include "experiment/tasks.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "creature/task.h"
#include "experiment/experiment.h"
#include "flock/task.h"
#include "pedestrian/task.h"

/* Defined in fitness/. */
extern const struct BestiaryCreatureTask swim_task, walk_task, jump_task, follow_water_task,
    follow_land_task;

static const struct {
    const char *name;
    const struct BestiaryCreatureTask *creature;
    const TaskType *crowd;
} builtins[] = {
    {"swim", &swim_task, NULL},
    {"walk", &walk_task, NULL},
    {"jump", &jump_task, NULL},
    {"follow-water", &follow_water_task, NULL},
    {"follow-land", &follow_land_task, NULL},
    {"flock", NULL, &flock_task_type},
    {"crowd", NULL, &crowd_task_type},
};

const char *experiment_builtin_task(int index) {
    return index < COUNT_OF(builtins) ? builtins[index].name : NULL;
}

const TaskType *tasks_builtin(int index, Arena *arena) {
    if (index >= COUNT_OF(builtins)) return NULL;
    if (builtins[index].creature) return creature_task_type(builtins[index].creature, arena);
    return builtins[index].crowd;
}

const TaskType *tasks_find_builtin(const char *name, Arena *arena) {
    for (int i = 0; i < COUNT_OF(builtins); i++)
        if (strcasecmp(name, builtins[i].name) == 0) return tasks_builtin(i, arena);
    return NULL;
}

const TaskType *tasks_find_stand_in(const json_t *settings, Arena *arena) {
    const TaskType *best = NULL, *type;
    int most = -1;
    for (int i = 0; (type = tasks_builtin(i, arena)); i++) {
        int known = 0;
        for (const Setting *row = type->settings; row->name; row++)
            known += json_object_get(settings, row->name) != NULL;
        if (known <= most) continue;
        most = known;
        best = type;
    }
    return best;
}

bool tasks_is_plugin_path(const char *name) {
    return strchr(name, '/') || text_ends_with(name, ".so") || text_ends_with(name, ".c");
}
