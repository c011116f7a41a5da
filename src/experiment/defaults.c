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
    SECTION_ROW(CommonSettings, search, search_settings, "the genetic algorithm"),
    {0},
};

const Setting *defaults_rows(const TaskType *type, Arena *arena) {
    return settings_join(settings_join(common_rows, type->settings, arena), run_settings, arena);
}

static bool inherit(const Setting *rows, const char *yaml, Document *settings, Error *error) {
    if (!yaml) return true;
    Document defaults;
    const bool inherited = document_from_yaml(bytes_of_text(yaml), "defaults", &defaults, error) &&
                           settings_inherit(rows, settings, defaults.root, error);
    document_free(&defaults);
    return inherited;
}

bool defaults_of_task(const TaskType *type, const Setting *rows, Document *settings, Error *error) {
    return inherit(rows, type->defaults, settings, error);
}

bool defaults_resolve(const Setting *rows, Document *settings, Error *error) {
    /* Inheriting from an empty section puts its keys in lower case, so "Method" is found too. */
    TRY(inherit(rows, "search: {}", settings, error));
    const char *method =
        json_string_value(json_object_get(json_object_get(settings->root, "search"), "method"));
    if (method) TRY(inherit(rows, search_method_defaults(method), settings, error));
    return settings_resolve(rows, settings, error);
}
