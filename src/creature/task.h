/* Makes a task of a definition from fitness/ or from a plugin. */
#pragma once

#include "base/task.h"
#include "bestiary/creature_task.h"

/* The definition outlives the type, which lives in the arena. */
const TaskType *creature_task_type(const BestiaryCreatureTask *definition, Arena *arena);

/* For a definition from outside. */
bool creature_task_check(const BestiaryCreatureTask *definition, Error *error);
