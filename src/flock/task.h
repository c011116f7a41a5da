/* The task `flock`, and the same task with a plugin's fitness and measures added. */
#pragma once

#include "base/task.h"
#include "bestiary/flock_task.h"

extern const TaskType flock_task_type;

/* The definition and the arena outlive the type. */
const TaskType *flock_plugin_type(const struct BestiaryFlockTask *definition, Arena *arena);
