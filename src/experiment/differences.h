/* How the settings of two runs differ. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* An object from dotted paths to [first value, second value]; null stands for one that is unset. */
json_t *settings_differences(const json_t *first, const json_t *second);

/* The value at a path that settings_differences has given; NULL if there is none. If a number or a
 * word stands on the way, as the short form of a section, it is that. */
json_t *settings_at(json_t *settings, const char *path);

/* Whether a run may go on with another value for this setting. */
bool setting_may_change(const char *path);

/* Among those, the ones that say how long a run goes on. */
bool setting_ends_run(const char *path);
