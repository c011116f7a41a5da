/* A flock's or crowd's tuned values over the generations: the champion's, and the spread of those
 * that were tried. */
#include <math.h>

#include "base/numbers.h"
#include "genome/parameters.h"
#include "report/builder.h"

enum { MOST_POINTS = 80, MOST_POINTS_IN_ALL = 6000, SAMPLE_SIZE = 100, PARAMETERS_BYTES = 500000 };
static const double low_share = 0.1, high_share = 0.9;

/* The values of some individuals, with those of one parameter side by side. */
typedef struct {
    double (*values)[SAMPLE_SIZE];
    int count;
} ValueSample;

static bool decode(const ParameterSpace *space, const Individual *individual, double *values) {
    return individual->genome.data && parameters_decode(space, individual->genome, values);
}

static bool draw_sample(const ReportBuilder *report, const ParameterSpace *space, int generation,
                        Arena *arena, ValueSample *sample, Error *error) {
    sample->values = arena_new(arena, (size_t)space->count, sizeof *sample->values);
    IndividualList born;
    TRY(archive_page(report->archive, report->first_born[generation] - 1, SAMPLE_SIZE, DETAIL_WHOLE,
                     arena, &born, error));
    for (int i = 0; i < born.count; i++) {
        double values[MAX_PARAMETERS];
        if (born.items[i].generation != generation || !decode(space, &born.items[i], values))
            continue;
        for (int p = 0; p < space->count; p++) sample->values[p][sample->count] = values[p];
        sample->count++;
    }
    return true;
}

static double quantile_of(const ValueSample *sample, int parameter, double share) {
    return sample->count ? numbers_quantile(sample->values[parameter], sample->count, share) : NAN;
}

static bool add_generation(const ReportBuilder *report, const ParameterSpace *space, int generation,
                           Arena *arena, json_t *list, Error *error) {
    const int64_t best_id = report->progress.items[generation].best_id;
    if (!best_id) return true;
    Individual best;
    ValueSample sample = {0};
    TRY(archive_individual(report->archive, best_id, arena, &best, error) &&
        draw_sample(report, space, generation, arena, &sample, error));
    double values[MAX_PARAMETERS];
    const bool kept = decode(space, &best, values);
    for (int p = 0; p < space->count; p++) {
        json_t *history = json_object_get(json_array_get(list, (size_t)p), "history");
        column_append(history, "generation", generation);
        column_append(history, "best", kept ? values[p] : NAN);
        column_append(history, "low", quantile_of(&sample, p, low_share));
        column_append(history, "high", quantile_of(&sample, p, high_share));
    }
    return true;
}

static json_t *parameter_json(const Parameter *parameter, double tuned) {
    return json_pack("{s:o, s:o, s:f, s:f, s:b, s:f, s:o, s:{}}", "path",
                     report_text(parameter->path), "unit",
                     report_text(parameter->unit ? parameter->unit : ""), "low", parameter->low,
                     "high", parameter->high, "logarithmic", parameter->logarithmic, "untuned",
                     parameter->untuned, "tuned", json_number_or_null(tuned), "history");
}

bool report_add_parameters(ReportBuilder *report, Error *error) {
    const Task *task = report_task(report);
    const ParameterSpace *space = task ? parameters_space(&task->genomes) : NULL;
    double tuned[MAX_PARAMETERS];
    if (!space || space->count < 1 || !report->progress.count ||
        !decode(space, &report->champion, tuned))
        return true;

    json_t *list = json_array();
    for (int p = 0; p < space->count; p++)
        json_array_append_new(list, parameter_json(&space->items[p], tuned[p]));
    const int generations = report->progress.count;
    const int points =
        at_most(generations, at_most(MOST_POINTS_IN_ALL / space->count, MOST_POINTS));
    bool ok = true;
    for (int i = 0; ok && i < points; i++) {
        Arena arena = {0};
        ok = add_generation(report, space, spread_index(i, points, generations), &arena, list,
                            error);
        arena_free(&arena);
    }
    report_put(report, "parameters", list, PARAMETERS_BYTES);
    return ok;
}
