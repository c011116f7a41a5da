/* The runs of a report, in groups that differ only in their seeds, and each group's curve. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/numbers.h"
#include "experiment/group_tests.h"
#include "experiment/groups.h"
#include "report/builder.h"

enum { MOST_LISTED = 200, MOST_GROUPS = 24, MOST_POINTS = 200 };
enum { RUNS_BYTES = 250000, GROUPS_BYTES = 700000, COMPARISONS_BYTES = 600000 };

typedef struct {
    const char *path, *task, *unit;
    int64_t seed;
    RunSummary summary;
    int group;
    bool audited, passed, has_plugin;
} ListedRun;

typedef struct {
    ListedRun *entries;
    int count;
    RunGroups groups;
} RunSet;

static bool read_entry(RunSet *set, ListedRun *entry, Arena *arena, Error *error) {
    Archive *archive;
    TRY(archive_open(entry->path, &archive, error));
    const RunHeader *header = archive_header(archive);
    entry->task = arena_print(arena, "%s", header->task);
    entry->unit = arena_print(arena, "%s", header->unit);
    entry->has_plugin = header->plugin_hash != 0;
    entry->seed = json_integer_value(json_object_get(header->settings.root, "seed"));
    entry->group = run_groups_place(&set->groups, header->settings.root, header->written.root);
    StoredAudit audit = {0};
    const bool ok = archive_summary(archive, &entry->summary, error) &&
                    archive_audit(archive, entry->summary.champion, arena, &audit, error);
    entry->audited = audit.json != NULL;
    entry->passed = json_is_true(json_object_get(audit.json, "passed"));
    json_decref(audit.json);
    archive_close(archive);
    return ok;
}

/* Fitness compares only within a task, so the first run with a champion decides which. */
static const ListedRun *find_best(const RunSet *set) {
    const ListedRun *best = set->entries;
    for (const ListedRun *entry = best; entry < set->entries + set->count; entry++) {
        if (!entry->summary.champion) continue;
        if (!best->summary.champion || (strcmp(entry->task, best->task) == 0 &&
                                        entry->summary.fitness > best->summary.fitness))
            best = entry;
    }
    return best;
}

static json_t *entry_json(const ListedRun *entry) {
    const RunSummary *summary = &entry->summary;
    return json_pack("{s:o, s:o, s:o, s:i, s:b, s:i, s:i, s:o, s:o, s:o?}", "path",
                     report_text(entry->path), "task", report_text(entry->task), "seed",
                     json_sprintf("%" PRId64, entry->seed), "group", entry->group, "running",
                     summary->running, "generations", summary->generations, "planned",
                     summary->planned, "fitness",
                     json_number_or_null(summary->champion ? summary->fitness : NAN), "cpu_seconds",
                     json_number_or_null(summary->cpu_seconds), "passed",
                     entry->audited ? json_boolean(entry->passed) : NULL);
}

/* ---- Curves ---- */

typedef enum {
    FIGURE_BEST,
    FIGURE_MEDIAN,
    FIGURE_EVALUATIONS,
    FIGURE_CPU,
    FIGURE_COUNT
} CurveColumn;

/* One generation: the figures of each run that has reached it with a champion. */
typedef struct {
    int generation, runs;
    double *figures[FIGURE_COUNT];
} CurvePoint;

static bool sample_run(const char *path, CurvePoint *points, int point_count, Error *error) {
    Archive *archive;
    TRY(archive_reopen(path, &archive, error));
    Arena arena = {0};
    GenerationList progress = {0};
    const bool ok = archive_progress(archive, &arena, &progress, error);
    double evaluations = 0, cpu_seconds = 0;
    CurvePoint *point = points;
    for (int i = 0; ok && i < progress.count && point < points + point_count; i++) {
        const GenerationRow *row = &progress.items[i];
        evaluations += (double)row->evaluations;
        cpu_seconds += row->cpu_seconds;
        if (i < point->generation) continue;
        if (row->best_id) {
            const double figures[FIGURE_COUNT] = {row->best, row->median, evaluations, cpu_seconds};
            for (int f = 0; f < FIGURE_COUNT; f++) point->figures[f][point->runs] = figures[f];
            point->runs++;
        }
        point++;
    }
    arena_free(&arena);
    archive_close(archive);
    return ok;
}

static void append_point(json_t *curve, const CurvePoint *point) {
    static const struct {
        const char *key;
        CurveColumn figure;
        double share;
    } columns[] = {{"min", FIGURE_BEST, 0},
                   {"lower", FIGURE_BEST, 0.25},
                   {"best", FIGURE_BEST, 0.5},
                   {"upper", FIGURE_BEST, 0.75},
                   {"max", FIGURE_BEST, 1},
                   {"median", FIGURE_MEDIAN, 0.5},
                   {"evaluations", FIGURE_EVALUATIONS, 0.5},
                   {"cpu_seconds", FIGURE_CPU, 0.5}};
    column_append(curve, "generation", point->generation);
    column_append(curve, "runs", point->runs);
    for (int i = 0; i < COUNT_OF(columns); i++)
        column_append(
            curve, columns[i].key,
            numbers_quantile(point->figures[columns[i].figure], point->runs, columns[i].share));
}

static bool trace_curve(const RunSet *set, int group, json_t *curve, Error *error) {
    int runs = 0, generations = 0;
    for (const ListedRun *entry = set->entries; entry < set->entries + set->count; entry++) {
        if (entry->group != group) continue;
        runs++;
        if (entry->summary.generations > generations) generations = entry->summary.generations;
    }
    Arena arena = {0};
    const int count = at_most(generations, MOST_POINTS);
    CurvePoint *points = ARENA_NEW(&arena, CurvePoint, count);
    for (int i = 0; i < count; i++) {
        points[i].generation = spread_index(i, count, generations);
        for (int f = 0; f < FIGURE_COUNT; f++)
            points[i].figures[f] = ARENA_NEW(&arena, double, runs);
    }
    bool ok = true;
    for (int i = 0; ok && i < set->count; i++)
        if (set->entries[i].group == group)
            ok = sample_run(set->entries[i].path, points, count, error);
    for (int i = 0; i < count; i++)
        if (points[i].runs) append_point(curve, &points[i]);
    arena_free(&arena);
    return ok;
}

static json_t *group_json(const RunSet *set, int group) {
    const ListedRun *first = NULL;
    int runs = 0;
    for (int i = set->count - 1; i >= 0; i--) {
        if (set->entries[i].group != group) continue;
        first = &set->entries[i];
        runs++;
    }
    Buffer label = {0};
    run_groups_label(&set->groups, group, &label);
    json_t *json =
        json_pack("{s:o, s:o, s:o, s:i, s:{}}", "label", report_text(buffer_text(&label)), "task",
                  report_text(first ? first->task : ""), "unit",
                  report_text(first ? first->unit : ""), "runs", runs, "curve");
    buffer_free(&label);
    return json;
}

static bool put_groups(ReportBuilder *report, const RunSet *set, Error *error) {
    const int count = run_groups_count(&set->groups);
    if (count > MOST_GROUPS)
        report_note(report, "The curves are those of the first %d of %d groups of runs.",
                    MOST_GROUPS, count);
    json_t *list = json_array();
    bool ok = true;
    for (int group = 0; ok && group < at_most(count, MOST_GROUPS); group++) {
        json_t *json = group_json(set, group);
        ok = trace_curve(set, group, json_object_get(json, "curve"), error);
        json_array_append_new(list, json);
    }
    report_put(report, "groups", list, GROUPS_BYTES);
    return ok;
}

static void put_runs(ReportBuilder *report, const RunSet *set) {
    const ListedRun *best = find_best(set);
    report->path = best->path;
    json_object_set_new(report->data, "run", entry_json(best));
    json_object_set_new(report->data, "run_count", json_integer(set->count));
    json_t *list = json_array();
    for (int i = 0; i < at_most(set->count, MOST_LISTED); i++)
        json_array_append_new(list, entry_json(&set->entries[i]));
    report_put(report, "runs", list, RUNS_BYTES);
}

static bool put_comparisons(ReportBuilder *report, const RunSet *set, Error *error) {
    const int groups = run_groups_count(&set->groups);
    if (groups < 2 || groups > MOST_GROUPS) return true;
    json_t *lists = json_object();
    bool ok = true;
    for (EqualBudget at = 0; ok && equal_budget_names[at]; at++) {
        json_t *list = NULL;
        ok = group_tests_run(report->request->paths, set->count, (GroupTestRequest){.at = at},
                             &list, error);
        json_object_set_new(lists, equal_budget_names[at], list);
    }
    report_put(report, "comparisons", lists, COMPARISONS_BYTES);
    return ok;
}

bool report_add_runs(ReportBuilder *report, Error *error) {
    const ReportRequest *request = report->request;
    RunSet set = {.entries = ARENA_NEW(&report->arena, ListedRun, request->path_count),
                  .count = request->path_count};
    bool ok = true;
    for (int i = 0; ok && i < set.count; i++) {
        set.entries[i].path = request->paths[i];
        ok = read_entry(&set, &set.entries[i], &report->arena, error);
        report->some_run_has_plugin |= set.entries[i].has_plugin;
    }
    if (ok) put_runs(report, &set);
    ok = ok && put_groups(report, &set, error) && put_comparisons(report, &set, error);
    run_groups_free(&set.groups);
    return ok;
}
