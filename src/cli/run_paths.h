/* The run files that a command's operands name. */
#pragma once

#include "cli/options.h"

typedef struct {
    const char *const *items;
    int count;
} RunPaths;

/* Each operand or, if it is a folder, the run files in it. */
bool run_paths_find(const Arguments *arguments, Arena *arena, RunPaths *paths, Error *error);
