#include "experiment/defaults.h"

#include "experiment/run_settings.h"

const Setting common_rows[] = {
    {.name = "task",
     .type = SETTING_TEXT,
     .offset = offsetof(CommonSettings, task),
     .required = true,
     .help = "a built-in task, or the path of a plugin"},
    {.name = "seed",
     .type = SETTING_SEED,
     .offset = offsetof(CommonSettings, seed),
     .fallback = "1",
     .help = "with the other settings, decides the whole run"},
    {0},
};

const Setting *defaults_rows(const TaskType *type, Arena *arena) {
    const Setting *common = settings_join(common_rows, search_settings(arena), arena);
    return settings_join(settings_join(common, type->settings, arena), run_settings, arena);
}

bool defaults_of_task(const TaskType *type, const Setting *rows, Document *settings, Error *error) {
    return !type->defaults || settings_inherit_yaml(rows, settings, type->defaults, error);
}

bool defaults_resolve(const Setting *rows, Document *settings, Error *error) {
    return search_inherit_defaults(rows, settings, error) &&
           settings_resolve(rows, settings, error);
}
