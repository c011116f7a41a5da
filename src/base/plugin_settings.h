/* Turns the settings that a task declares through the public interface into table rows. */
#pragma once

#include "base/settings.h"
#include "bestiary/plugin.h"

/* A table with one section, named after the task, that binds to an array of BESTIARY_MAX_SETTINGS
 * doubles in the order of declaration. The table is empty if the task declares no settings. */
const Setting *plugin_settings_rows(const BestiaryTaskInfo *info, Arena *arena);

int plugin_measure_count(const BestiaryTaskInfo *info);
