/* Several runs side by side. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "cli/findings.h"
#include "cli/overview.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "cli/run_measures.h"
#include "experiment/groups.h"
#include "experiment/subject.h"

/* Runs that differ only in their seeds. */
typedef struct {
    Buffer fitnesses;
    json_t *measures; /* of each run, as run_measures_read gives them */
    int runs, audited, passed;
    double held_out_errors; /* summed over the audits that have one */
    int held_out_count;
} Group;

typedef struct {
    json_t *runs;  /* as overview_json gives them */
    json_t *tests; /* as group_tests_run gives them */
    RunGroups sorting;
    Group *groups;
    Buffer rows;      /* a string for each run, without its measures */
    json_t *measures; /* of each run */
    json_t *units;    /* of the measures */
    json_t *tasks;    /* as keys, those whose units are in */
    bool relative;    /* some goal counts against its own run's untuned values */
} Comparison;

static bool has_relative_goal(const json_t *settings) {
    const char *name;
    json_t *goal;
    json_object_foreach(json_object_get(settings, "goal"), name, goal) {
        if (json_object_get(goal, "aim") && !json_object_get(goal, "scale")) return true;
    }
    return false;
}

static void add_run(Comparison *comparison, const Overview *overview) {
    const RunSummary *summary = &overview->summary;
    json_array_append_new(comparison->runs, overview_json(overview));
    Group *group = &comparison->groups[run_groups_place(&comparison->sorting, overview->settings,
                                                        overview->written)];
    if (!group->runs++) group->measures = json_array();
    json_t *measures = run_measures_read(overview);
    json_array_append(group->measures, measures);
    json_array_append_new(comparison->measures, measures);
    if (!json_object_get(comparison->tasks, overview->task)) {
        json_object_set_new(comparison->tasks, overview->task, json_true());
        json_object_update_new(comparison->units, subject_units(overview->path));
    }
    comparison->relative |= has_relative_goal(overview->settings);
    group->audited += overview->audit.json != NULL;
    group->passed += strcmp(overview_verdict(overview), "passed") == 0;

    const json_t *held_out =
        json_object_get(json_object_get(overview->audit.json, "mean_error"), "held_out");
    group->held_out_errors += json_number_value(held_out);
    group->held_out_count += json_is_number(held_out);

    Buffer *rows = &comparison->rows;
    buffer_print(rows, "%s\t%s\t%d/%d\t", overview->path, overview_state(overview),
                 summary->generations, summary->planned);
    if (summary->champion) {
        buffer_append(&group->fitnesses, &summary->fitness, sizeof summary->fitness);
        buffer_print(rows, "%" PRId64 "\t%.4g", summary->champion, summary->fitness);
    } else {
        buffer_print(rows, "\t");
    }
    buffer_print(rows, "\t%s\t%s", overview_verdict(overview),
                 text_of_duration(summary->cpu_seconds).text);
    buffer_append(rows, "", 1);
}

static double quantile(const Group *group, double share) {
    const int count = (int)(group->fitnesses.size / sizeof(double));
    return count ? numbers_quantile((void *)group->fitnesses.data, count, share) : NAN;
}

/* The mean error on cases that the search never selected on; NaN without any. */
static double held_out_error(const Group *group) {
    return group->held_out_count ? group->held_out_errors / group->held_out_count : NAN;
}

/* From 1; groups that tie are in their own order. */
static int held_out_rank(const Comparison *comparison, int index) {
    const double own = held_out_error(&comparison->groups[index]);
    int rank = 1;
    for (int i = 0; i < run_groups_count(&comparison->sorting); i++) {
        const double other = held_out_error(&comparison->groups[i]);
        rank += other < own || (other == own && i < index);
    }
    return rank;
}

static void print_held_out_ranking(const Comparison *comparison) {
    const int count = run_groups_count(&comparison->sorting);
    Buffer rows = {0};
    for (int rank = 1; count > 1 && rank <= count; rank++)
        for (int i = 0; i < count; i++) {
            if (!comparison->groups[i].held_out_count || held_out_rank(comparison, i) != rank)
                continue;
            if (!rows.size) buffer_print(&rows, "rank\tsettings\tmean error on held-out cases\n");
            buffer_print(&rows, "%d\t", rank);
            run_groups_label(&comparison->sorting, i, &rows);
            buffer_print(&rows, "\t%.1f%%\n", 100 * held_out_error(&comparison->groups[i]));
        }
    if (rows.size) {
        putchar('\n');
        print_table(buffer_text(&rows));
    }
    buffer_free(&rows);
}

static const struct {
    const char *key;
    double share;
} spread[] = {
    {"median", 0.5}, {"lower_quartile", 0.25}, {"upper_quartile", 0.75}, {"min", 0}, {"max", 1}};

static json_t *comparison_json(const Comparison *comparison) {
    json_t *groups = json_array();
    for (int i = 0; i < run_groups_count(&comparison->sorting); i++) {
        const Group *group = &comparison->groups[i];
        json_t *object = json_pack("{s:O, s:i, s:i, s:i}", "settings",
                                   json_array_get(comparison->sorting.distinctions, i), "runs",
                                   group->runs, "audited", group->audited, "passed", group->passed);
        json_object_set(object, "varied", json_array_get(comparison->sorting.varied, i));
        for (int k = 0; k < COUNT_OF(spread); k++)
            json_object_set_new(object, spread[k].key,
                                json_number_or_null(quantile(group, spread[k].share)));
        json_object_set_new(object, "measures", run_measures_medians(group->measures));
        if (group->held_out_count) {
            json_object_set_new(object, "held_out_error", json_real(held_out_error(group)));
            json_object_set_new(object, "held_out_rank",
                                json_integer(held_out_rank(comparison, i)));
        }
        json_array_append_new(groups, object);
    }
    return json_pack("{s:O, s:o, s:O, s:O}", "runs", comparison->runs, "groups", groups,
                     "comparisons", comparison->tests, "units", comparison->units);
}

static void print_runs(const Comparison *comparison, const json_t *columns) {
    Buffer rows = {0};
    buffer_print(&rows, "run\tstate\tgenerations\tchampion\tfitness\taudit\tCPU time");
    run_measures_print_names(columns, comparison->units, &rows);
    const char *line = buffer_text(&comparison->rows);
    for (size_t i = 0; i < json_array_size(comparison->measures); i++, line += strlen(line) + 1) {
        json_t *one = json_pack("[O]", json_array_get(comparison->measures, i));
        buffer_print(&rows, "\n%s", line);
        run_measures_print(columns, one, &rows);
        json_decref(one);
    }
    buffer_print(&rows, "\n");
    print_table(buffer_text(&rows));
    buffer_free(&rows);
}

static void print_groups(const Comparison *comparison, const json_t *columns) {
    Buffer rows = {0};
    buffer_print(&rows, "settings\truns\tmedian\tquartiles\trange\taudits passed");
    run_measures_print_names(columns, comparison->units, &rows);
    buffer_print(&rows, "\n");
    const int count = run_groups_count(&comparison->sorting);
    for (int i = 0; i < count; i++) {
        const Group *group = &comparison->groups[i];
        run_groups_label(&comparison->sorting, i, &rows);
        buffer_print(&rows, "%s\t%d", count == 1 ? "all alike" : "", group->runs);
        if (group->fitnesses.size)
            buffer_print(&rows, "\t%.4g\t%.4g to %.4g\t%.4g to %.4g", quantile(group, 0.5),
                         quantile(group, 0.25), quantile(group, 0.75), quantile(group, 0),
                         quantile(group, 1));
        else
            buffer_print(&rows, "\t\t\t");
        buffer_print(&rows, "\t");
        if (group->audited) buffer_print(&rows, "%d of %d", group->passed, group->audited);
        run_measures_print(columns, group->measures, &rows);
        buffer_print(&rows, "\n");
    }
    print_table(buffer_text(&rows));
    buffer_free(&rows);
}

bool compare_runs(const char *const *paths, int count, GroupTestRequest tests, bool as_json,
                  Error *error) {
    Comparison comparison = {.runs = json_array(),
                             .measures = json_array(),
                             .units = json_object(),
                             .tasks = json_object(),
                             .groups = NEW(Group, count)};
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        Overview overview;
        ok = overview_read(paths[i], &overview, error);
        if (ok) add_run(&comparison, &overview);
        overview_free(&overview);
    }
    ok = ok && group_tests_run(paths, count, tests, &comparison.tests, error);
    if (ok && as_json) {
        print_json(comparison_json(&comparison));
    } else if (ok) {
        json_t *columns = run_measures_columns(comparison.measures);
        print_runs(&comparison, columns);
        putchar('\n');
        print_groups(&comparison, columns);
        json_decref(columns);
        print_held_out_ranking(&comparison);
        if (comparison.relative && run_groups_count(&comparison.sorting) > 1)
            puts("\nA goal without a scale counts each run against its own untuned values.\n"
                 "Where those differ, compare the measures, not the fitness.");
        print_group_tests(comparison.tests, &comparison.sorting);
    }
    for (int i = 0; i < count; i++) {
        buffer_free(&comparison.groups[i].fitnesses);
        json_decref(comparison.groups[i].measures);
    }
    json_decref(comparison.measures);
    json_decref(comparison.units);
    json_decref(comparison.tasks);
    free(comparison.groups);
    json_decref(comparison.runs);
    json_decref(comparison.tests);
    run_groups_free(&comparison.sorting);
    buffer_free(&comparison.rows);
    return ok;
}
