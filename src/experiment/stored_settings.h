/* Settings that come back from a run or genome file. They may be older than today's table of
 * settings, and the user may be trying their genome on another task. */
#pragma once

#include "base/task.h"

/* Makes settings that were stored for the task `stored_task` fit `task`. They keep the behaviour of
 * the release that wrote them. On another task, they lose the old task's sections, and its defaults
 * give way to the new one's: a swimmer that is made to walk gets gravity. */
bool stored_adapt(const char *stored_task, const Task *task, Document *settings, Error *error);

/* Removes the top-level keys that the table lacks. */
void stored_drop_foreign(const Setting *rows, json_t *root);

/* The stored settings in today's form, for comparing; as they are if today's table refuses them. */
json_t *stored_resolved(const Task *task, const Document *stored);

/* The values that a run took by default, where the default is now another: an object from dotted
 * paths to values. `written` and `stored` are the run's experiment before and after resolving. */
json_t *stored_former_defaults(const Task *task, const Document *written, const Document *stored);

/* Gives each of those values, which may be NULL, to settings that do not write their own. */
bool stored_apply_former_defaults(const Setting *rows, json_t *former_defaults, Document *settings,
                                  Error *error);
