/* Turns the settings and measures that a task declares through the public interface into table rows
 * and names. */
#pragma once

#include "base/settings.h"
#include "bestiary/plugin.h"

/* A table with one section, named after the task, that binds to an array of BESTIARY_MAX_SETTINGS
 * doubles in the order of declaration. The table is empty if the task declares no settings. */
const Setting *plugin_settings_rows(const BestiaryTaskInfo *info, Arena *arena);

int plugin_measure_count(const BestiaryTaskInfo *info);

/* A measure is declared as "name", or as "name [unit]". */
typedef struct {
    const char *name, *unit;
} PluginMeasure;

PluginMeasure plugin_measure(const BestiaryTaskInfo *info, int index, Arena *arena);
