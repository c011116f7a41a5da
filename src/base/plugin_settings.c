#include "base/plugin_settings.h"

#include <string.h>

#include "base/text.h"

const Setting *plugin_settings_rows(const BestiaryTaskInfo *info, Arena *arena) {
    Setting *table = ARENA_NEW(arena, Setting, 2);
    if (!info->settings || !info->settings[0].name) return table;
    Setting *rows = ARENA_NEW(arena, Setting, BESTIARY_MAX_SETTINGS + 1);
    for (int i = 0; i < BESTIARY_MAX_SETTINGS && info->settings[i].name; i++) {
        const BestiarySetting *declared = &info->settings[i];
        rows[i] =
            (Setting){.name = declared->name,
                      .type = SETTING_REAL,
                      .offset = i * sizeof(double),
                      .fallback = arena_print(arena, "%s", text_of_number(declared->fallback).text),
                      .unit = declared->unit,
                      .min = declared->min,
                      .max = declared->max,
                      .help = declared->help};
    }
    table[0] = (Setting){.name = info->name, .type = SETTING_SECTION, .rows = rows};
    return table;
}

int plugin_measure_count(const BestiaryTaskInfo *info) {
    int count = 0;
    while (info->measures && count < BESTIARY_MAX_MEASURES && info->measures[count]) count++;
    return count;
}

PluginMeasure plugin_measure(const BestiaryTaskInfo *info, int index, Arena *arena) {
    const char *declared = info->measures[index], *unit = strstr(declared, " [");
    if (!unit || !text_ends_with(unit, "]")) return (PluginMeasure){declared, ""};
    return (PluginMeasure){arena_print(arena, "%.*s", (int)(unit - declared), declared),
                           arena_print(arena, "%.*s", (int)strlen(unit) - 3, unit + 2)};
}
