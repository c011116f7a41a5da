/* Several runs side by side. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "cli/overview.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "experiment/differences.h"

/* Runs that differ only in their seeds. */
typedef struct {
    const json_t *settings;
    json_t *distinction; /* its values of the settings that vary between groups */
    Buffer fitnesses;
    int runs, audited, passed;
} Group;

typedef struct {
    json_t *runs;     /* as overview_json gives them */
    json_t *settings; /* of each run */
    Group *groups;
    int group_count;
    Buffer rows;
} Comparison;

/* Those that could explain a difference in the result. */
static json_t *telling_differences(const json_t *first, const json_t *second) {
    json_t *found = settings_differences(first, second), *value;
    const bool other_task = json_object_get(found, "task");
    const char *path;
    void *next;
    json_object_foreach_safe(found, next, path, value) {
        const bool harmless = strcmp(path, "seed") == 0 ||
                              (setting_may_change(path) && strcmp(path, "search.generations") != 0);
        if (other_task ? strcmp(path, "task") != 0 : harmless) json_object_del(found, path);
    }
    return found;
}

/* Makes a new group if need be, and notes on both sides how it differs from each earlier one. */
static Group *find_group(Comparison *comparison, const json_t *settings) {
    Group *added = &comparison->groups[comparison->group_count];
    for (Group *group = comparison->groups; group < added; group++) {
        json_t *differences = telling_differences(group->settings, settings);
        const bool same = !json_object_size(differences);
        json_decref(differences);
        if (same) return group;
    }
    *added = (Group){.settings = settings, .distinction = json_object()};
    for (Group *group = comparison->groups; group < added; group++) {
        json_t *differences = telling_differences(group->settings, settings), *pair;
        const char *path;
        json_object_foreach(differences, path, pair) {
            json_object_set(group->distinction, path, json_array_get(pair, 0));
            json_object_set(added->distinction, path, json_array_get(pair, 1));
        }
        json_decref(differences);
    }
    comparison->group_count++;
    return added;
}

static void add_run(Comparison *comparison, const Overview *overview) {
    const RunSummary *summary = &overview->summary;
    json_array_append_new(comparison->runs, overview_json(overview));
    json_array_append(comparison->settings, overview->settings);
    Group *group = find_group(comparison, overview->settings);
    group->runs++;
    group->audited += overview->audit.json != NULL;
    group->passed += strcmp(overview_verdict(overview), "passed") == 0;

    Buffer *rows = &comparison->rows;
    buffer_print(rows, "%s\t%s\t%d/%d\t", overview->path, overview_state(overview),
                 summary->generations, summary->planned);
    if (summary->champion) {
        buffer_append(&group->fitnesses, &summary->fitness, sizeof summary->fitness);
        buffer_print(rows, "%" PRId64 "\t%.4g", summary->champion, summary->fitness);
    } else {
        buffer_print(rows, "\t");
    }
    buffer_print(rows, "\t%s\t%s\n", overview_verdict(overview),
                 text_of_duration(summary->cpu_seconds).text);
}

static double quantile(const Group *group, double share) {
    const int count = (int)(group->fitnesses.size / sizeof(double));
    return count ? numbers_quantile((void *)group->fitnesses.data, count, share) : NAN;
}

static const struct {
    const char *key;
    double share;
} spread[] = {
    {"median", 0.5}, {"lower_quartile", 0.25}, {"upper_quartile", 0.75}, {"min", 0}, {"max", 1}};

static json_t *comparison_json(const Comparison *comparison) {
    json_t *groups = json_array();
    for (int i = 0; i < comparison->group_count; i++) {
        const Group *group = &comparison->groups[i];
        json_t *object = json_pack("{s:O, s:i, s:i, s:i}", "settings", group->distinction, "runs",
                                   group->runs, "audited", group->audited, "passed", group->passed);
        for (int k = 0; k < COUNT_OF(spread); k++)
            json_object_set_new(object, spread[k].key,
                                json_number_or_null(quantile(group, spread[k].share)));
        json_array_append_new(groups, object);
    }
    return json_pack("{s:O, s:o}", "runs", comparison->runs, "groups", groups);
}

static void print_groups(const Comparison *comparison) {
    Buffer rows = {0};
    buffer_print(&rows, "settings\truns\tmedian\tquartiles\trange\taudits passed\n");
    for (int i = 0; i < comparison->group_count; i++) {
        const Group *group = &comparison->groups[i];
        const char *path, *separator = "";
        json_t *value;
        json_object_foreach(group->distinction, path, value) {
            buffer_print(&rows, "%s%s=", separator, path);
            document_write_line(value, &rows);
            separator = " ";
        }
        buffer_print(&rows, "%s\t%d", *separator ? "" : "all alike", group->runs);
        if (group->fitnesses.size)
            buffer_print(&rows, "\t%.4g\t%.4g to %.4g\t%.4g to %.4g", quantile(group, 0.5),
                         quantile(group, 0.25), quantile(group, 0.75), quantile(group, 0),
                         quantile(group, 1));
        if (group->audited) buffer_print(&rows, "\t%d of %d", group->passed, group->audited);
        buffer_print(&rows, "\n");
    }
    print_table(buffer_text(&rows));
    buffer_free(&rows);
}

bool compare_runs(const char *const *paths, int count, bool as_json, Error *error) {
    Comparison comparison = {
        .runs = json_array(), .settings = json_array(), .groups = NEW(Group, count)};
    buffer_print(&comparison.rows, "run\tstate\tgenerations\tchampion\tfitness\taudit\tCPU time\n");
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        Overview overview;
        ok = overview_read(paths[i], &overview, error);
        if (ok) add_run(&comparison, &overview);
        overview_free(&overview);
    }
    if (ok && as_json) {
        print_json(comparison_json(&comparison));
    } else if (ok) {
        print_table(buffer_text(&comparison.rows));
        putchar('\n');
        print_groups(&comparison);
    }
    for (int i = 0; i < comparison.group_count; i++) {
        json_decref(comparison.groups[i].distinction);
        buffer_free(&comparison.groups[i].fitnesses);
    }
    free(comparison.groups);
    json_decref(comparison.runs);
    json_decref(comparison.settings);
    buffer_free(&comparison.rows);
    return ok;
}
