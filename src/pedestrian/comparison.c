#include "pedestrian/comparison.h"

#include "base/text.h"

static const CrowdMeasure matched[] = {CROWD_FLOW, CROWD_DENSITY, CROWD_SPEED,
                                       CROWD_EVACUATION_TIME};

/* A figure of 0, such as the speed of people who stand, has no relative error. */
static bool is_matched(const Site *site, CrowdMeasure measure) {
    return site->figures[measure] > 0;
}

Goal *comparison_goals(const Site *sites, const CrowdSettings *settings, Arena *arena, int *count) {
    int case_count = settings->cases.count;
    double weights = 0;
    for (int c = 0; c < case_count; c++)
        for (int m = 0; m < COUNT_OF(matched); m++)
            if (!crowd_case(settings, c)->held_out && is_matched(&sites[c], matched[m]))
                weights += crowd_case(settings, c)->weight;
    Goal *goals = ARENA_NEW(arena, Goal, case_count * (COUNT_OF(matched) + 1));
    *count = 0;
    for (int c = 0; c < case_count; c++) {
        const CaseSettings *written = crowd_case(settings, c);
        double weight = 100 * written->tolerance * written->weight / (weights > 0 ? weights : 1);
        for (int m = 0; m < COUNT_OF(matched); m++) {
            double figure = sites[c].figures[matched[m]];
            if (is_matched(&sites[c], matched[m]))
                goals[(*count)++] =
                    goal_target(c, matched[m], figure, written->tolerance * figure, weight);
        }
        /* The trial already charges for those left behind; this makes the audit fail for them. */
        if (sites[c].has_figures && !written->loop)
            goals[(*count)++] = goal_target(c, CROWD_REMAINING, 0, 1e-6, 0);
    }
    return goals;
}

/* Relative errors. A figure that the simulation did not give counts as wholly wrong. */
typedef struct {
    double sum, largest;
    int count;
} RelativeErrors;

static double error_of(const Site *site, const CaseResult *result, CrowdMeasure measure) {
    return isnan(result->mean[measure]) ? -1 : result->mean[measure] / site->figures[measure] - 1;
}

static json_t *errors_json(const Site *site, const CaseResult *result, RelativeErrors *errors) {
    json_t *json = json_object();
    for (int m = 0; m < COUNT_OF(matched); m++) {
        if (!is_matched(site, matched[m])) continue;
        double error = error_of(site, result, matched[m]);
        json_object_set_new(json, site->measures->names[matched[m]], json_number_or_null(error));
        errors->sum += fabs(error);
        errors->largest = fmax(errors->largest, fabs(error));
        errors->count++;
    }
    return json;
}

static json_t *point_json(const double *measures) {
    if (isnan(measures[CROWD_DENSITY]) || isnan(measures[CROWD_SPEED])) return NULL;
    return json_pack("{s:f, s:f}", "density", measures[CROWD_DENSITY], "speed",
                     measures[CROWD_SPEED]);
}

static void print_case(const Site *site, const CaseSettings *written, const CaseResult *result,
                       Buffer *rows) {
    const char *name = site->name, *use = written->held_out ? "held out" : "fitted";
    for (int m = 0; m < COUNT_OF(matched); m++) {
        CrowdMeasure measure = matched[m];
        if (!is_matched(site, measure)) continue;
        buffer_print(rows, "%s\t%s\t%s\t%s\t%.3f", name, use, site->measures->names[measure],
                     site->measures->units[measure], site->figures[measure]);
        double error = error_of(site, result, measure);
        if (isnan(result->mean[measure]))
            buffer_print(rows, "\t-\t-\t-\tMISSED\n");
        else
            buffer_print(rows, "\t%.3f\t%.3f\t%+.1f%%\t%s\n", result->mean[measure],
                         result->deviation[measure], 100 * error,
                         fabs(error) > written->tolerance ? "MISSED" : "");
        name = use = "";
    }
    if (site->has_figures && result->mean[CROWD_REMAINING] > 0)
        buffer_print(rows, "\t\tremaining\t\t0\t%.3g\t%.3g\t-\tMISSED\n",
                     result->mean[CROWD_REMAINING], result->deviation[CROWD_REMAINING]);
}

static void summarise(const RelativeErrors errors[2], json_t *json, Buffer *text) {
    static const char *const keys[] = {"fitted", "held_out"}, *const words[] = {"Fitted",
                                                                                "Held-out"};
    json_t *means = json_object(), *largest = json_object();
    for (int use = 0; use < 2; use++) {
        if (errors[use].count == 0) continue;
        double mean = errors[use].sum / errors[use].count;
        json_object_set_new(means, keys[use], json_number_or_null(mean));
        json_object_set_new(largest, keys[use], json_number_or_null(errors[use].largest));
        if (text)
            buffer_print(text, "%s cases: mean error %.1f%%, largest %.1f%%.\n", words[use],
                         100 * mean, 100 * errors[use].largest);
    }
    json_object_set_new(json, "mean_error", means);
    json_object_set_new(json, "largest_error", largest);
}

void comparison_describe(const Site *sites, const CrowdSettings *settings,
                         const CaseResult *results, json_t *json, Buffer *text) {
    RelativeErrors errors[2] = {0};
    Buffer rows = {0};
    buffer_print(&rows, "case\tuse\tmeasure\tunit\trecorded\tsimulated\tsd\terror\t\n");
    json_t *points = json_array();
    for (int c = 0; c < settings->cases.count; c++) {
        const CaseSettings *written = crowd_case(settings, c);
        json_t *entry = json_array_get(json_object_get(json, "cases"), c);
        if (!sites[c].has_figures) json_object_set_new(entry, "recorded", json_object());
        if (results[c].trial_count == 0) continue;
        json_object_set_new(entry, "errors",
                            errors_json(&sites[c], &results[c], &errors[written->held_out]));
        print_case(&sites[c], written, &results[c], &rows);
        json_t *simulated = point_json(results[c].mean), *recorded = point_json(sites[c].figures);
        if (simulated || recorded)
            json_array_append_new(points, json_pack("{s:s, s:b, s:o*, s:o*}", "case", sites[c].name,
                                                    "held_out", written->held_out, "simulated",
                                                    simulated, "recorded", recorded));
    }
    json_object_set_new(json, "speed_density", points);
    if (text && errors[0].count + errors[1].count > 0) text_table(text, buffer_text(&rows));
    summarise(errors, json, text);
    buffer_free(&rows);
}
