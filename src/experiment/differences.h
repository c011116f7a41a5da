/* How the settings of two runs differ. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* An object from dotted paths to [first value, second value]; null stands for one that is unset. */
json_t *settings_differences(const json_t *first, const json_t *second);

/* Whether a run may go on with another value for this setting. */
bool setting_may_change(const char *path);
