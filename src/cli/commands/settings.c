/* `bestiary settings`: every setting with its unit, default, range and help. */
#include <string.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/print.h"

static bool open_experiment(const char *task, Overrides overrides, Experiment **experiment,
                            Error *error) {
    if (text_ends_with(task, ".yaml") || text_ends_with(task, ".yml"))
        return experiment_load(task, &overrides, experiment, error);
    if (text_ends_with(task, ".so")) overrides.plugin = task;
    Document settings =
        document_of(json_pack("{s:o*}", "task", json_string(task)), "bestiary settings");
    Attachments here = {.folder = "."};
    bool ok = experiment_create(&settings, &here, "settings", &overrides, experiment, error);
    document_free(&settings);
    return ok;
}

/* Adds a task's rows to the list. A row that another task has too is listed once, with both. */
static bool add_task(const char *task, const Overrides *overrides, json_t *rows, json_t *tasks,
                     Error *error) {
    Experiment *experiment = NULL;
    TRY(open_experiment(task, *overrides, &experiment, error));
    json_t *own = settings_describe(experiment->task.rows, experiment->settings.root);
    for (size_t i = 0; i < json_array_size(own); i++) {
        json_t *row = json_array_get(own, i);
        if (strcmp(json_string_value(json_object_get(row, "name")), "task") == 0)
            json_object_set_new(row, "default", json_null());
        size_t at = 0;
        while (at < json_array_size(rows) && !json_equal(json_array_get(rows, at), row)) at++;
        if (at == json_array_size(rows)) {
            json_array_append(rows, row);
            json_array_append_new(tasks, json_array());
        }
        json_array_append_new(json_array_get(tasks, at),
                              json_string(experiment_task_name(experiment)));
    }
    json_decref(own);
    experiment_free(experiment);
    return true;
}

static void print_row(json_t *row) {
    const char *name = "", *type = "", *unit = "", *range = "", *help = "";
    json_t *fallback = NULL;
    json_unpack(row, "{s:s, s:s, s:s, s:s, s:s, s:o}", "name", &name, "type", &type, "unit", &unit,
                "range", &range, "help", &help, "default", &fallback);
    Buffer value = {0};
    if (json_is_null(fallback))
        buffer_print(&value, "unset");
    else
        document_write_line(fallback, &value);
    bool self_evident = strcmp(type, "choice") == 0 || strcmp(type, "boolean") == 0;
    printf("%s = %s  (%s%s%s%s%s)\n    %s\n", name, buffer_text(&value), self_evident ? "" : type,
           *range && !self_evident ? ", " : "", range, *unit ? " " : "", unit, help);
    buffer_free(&value);
}

/* Under a heading for each set of tasks, in order of first appearance. */
static void print_rows(json_t *rows, json_t *tasks) {
    for (size_t first = 0; first < json_array_size(rows); first++) {
        const json_t *names = json_array_get(tasks, first);
        size_t earlier = 0;
        while (!json_equal(json_array_get(tasks, earlier), names)) earlier++;
        if (earlier < first) continue;

        printf("%s#", first ? "\n" : "");
        for (size_t i = 0; i < json_array_size(names); i++)
            printf("%s %s", i ? "," : "", json_string_value(json_array_get(names, i)));
        printf("\n\n");
        for (size_t i = first; i < json_array_size(rows); i++)
            if (json_equal(json_array_get(tasks, i), names)) print_row(json_array_get(rows, i));
    }
}

static bool gather(const Arguments *arguments, json_t *rows, json_t *tasks, Error *error) {
    const Overrides *overrides = &arguments->overrides;
    const char *task = arguments->operand_count ? arguments->operands[0] : overrides->plugin;
    if (task) return add_task(task, overrides, rows, tasks, error);
    for (int i = 0; experiment_builtin_task(i); i++)
        TRY(add_task(experiment_builtin_task(i), overrides, rows, tasks, error));
    return true;
}

static bool run_settings_command(const Arguments *arguments, Error *error) {
    json_t *rows = json_array(), *tasks = json_array(); /* tasks[i] names those with rows[i] */
    bool ok = gather(arguments, rows, tasks, error);
    if (ok && arguments->json) {
        for (size_t i = 0; i < json_array_size(rows); i++)
            json_object_set(json_array_get(rows, i), "tasks", json_array_get(tasks, i));
        print_json(json_pack("{s:O}", "settings", rows));
    } else if (ok) {
        print_rows(rows, tasks);
    }
    json_decref(rows);
    json_decref(tasks);
    return ok;
}

const Command settings_command = {
    .usage = {.name = "settings",
              .operands = "[TASK]",
              .most = 1,
              .summary = "list every setting with its default, unit, range and help",
              .details =
                  "TASK is a built-in task, a plugin, or an experiment, whose values then stand\n"
                  "in for the defaults. In a path, NAME is a name that you choose, and N is the\n"
                  "number of an item in a list.\n",
              .examples = "bestiary settings walk\n"
                          "bestiary settings flock --json\n",
              .shared = TAKES_SET | TAKES_PLUGIN | TAKES_JSON},
    .group = GROUP_START,
    .run = run_settings_command,
};
