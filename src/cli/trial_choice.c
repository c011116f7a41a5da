#include "cli/trial_choice.h"

#include <stdlib.h>
#include <string.h>

bool choose_trial(const Task *task, const char *name, int *trial, Error *error) {
    for (*trial = 0; task->trial_names && *trial < task->trial_count; ++*trial)
        if (strcmp(task->trial_names[*trial], name) == 0) return true;
    char *end = NULL;
    long number = strtol(name, &end, 10);
    *trial = (int)number;
    if (!*end && number >= 0 && number < task->trial_count) return true;

    Buffer names = {0};
    for (int i = 0; task->trial_names && i < task->trial_count; i++)
        buffer_print(&names, "%s, ", task->trial_names[i]);
    error_set(error, ERROR_INPUT, "--case expects %s%sa number from 0 to %d, not \"%s\"",
              buffer_text(&names), names.size ? "or " : "", task->trial_count - 1, name);
    buffer_free(&names);
    return false;
}
