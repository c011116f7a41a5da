/* How the champion's crowd flowed in each case, beside the recording if there is one: N-t curves,
 * density maps and the fundamental diagram. */
#include "analysis/crowd_flow.h"
#include "display/frame_cache.h"
#include "report/builder.h"
#include "report/page.h"

enum { MOST_CASES = 16, MOST_GAUGES = 24, MOST_POINTS = 120, MOST_CELLS = 5000 };
enum { OUTLINE_BYTES = 30000, FLOW_BYTES = 700000 };
static const double all_work =
    3e7; /* in steps of one person, of which a core does a few million a second */

/* To the centimetre, or the hundredth, which is all that a plot can show. */
static double hundredths(double value) {
    return round(100 * value) / 100;
}

static json_t *gauge_json(const FlowGauge *gauge) {
    const FlowCrossing *crossings = (const void *)gauge->crossings.data;
    const FlowSample *samples = (const void *)gauge->samples.data;
    const bool is_area = gauge->kind == SCENERY_AREA;
    const int count = (int)(is_area ? gauge->samples.size / sizeof *samples
                                    : gauge->crossings.size / sizeof *crossings);
    json_t *json = json_pack("{s:o, s:s, s:[], s:[]}", "name", report_text(gauge->name), "kind",
                             is_area                       ? "area"
                             : gauge->kind == SCENERY_LINE ? "line"
                                                           : "exit",
                             "x", "y");
    const int points = at_most(count, MOST_POINTS);
    for (int i = 0; i < points; i++) {
        const int index = spread_index(i, points, count);
        column_append(json, "x",
                      hundredths(is_area ? samples[index].density : crossings[index].time));
        column_append(json, "y", is_area ? hundredths(samples[index].speed) : index + 1);
    }
    return json;
}

/* The walls and stairs of a storey, in cells from the map's corner. */
static json_t *outlines_json(const Stage *stage, const DensityMap *map, int storey,
                             const char **name) {
    json_t *outlines = json_array();
    for (int i = 0; i < stage->scenery_count; i++) {
        const Scenery *item = &stage->scenery[i];
        if (item->kind != SCENERY_FLOOR && item->kind != SCENERY_HOLE &&
            item->kind != SCENERY_STAIR)
            continue;
        json_t *points = json_array();
        bool touches = false;
        for (int k = 0; k < item->point_count; k++) {
            const Vec3 place = vec3_scale(vec3_sub(item->points[k], map->corner), 1 / map->cell);
            touches |= storeys_nearest(&map->storeys, item->points[k].z) == storey;
            json_array_append_new(points,
                                  json_pack("[ff]", hundredths(place.x), hundredths(place.y)));
        }
        if (touches) json_array_append(outlines, points);
        if (touches && item->kind == SCENERY_FLOOR && !*name) *name = stage_scenery_name(stage, i);
        json_decref(points);
    }
    if (page_size_of(outlines) > OUTLINE_BYTES) json_array_clear(outlines);
    return outlines;
}

static json_t *storey_json(const Stage *stage, const DensityMap *map, int storey) {
    const int count = map->columns * map->rows;
    json_t *densities = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(
            densities, json_integer(llround(1000 * density_map_at(map, storey * count + i))));
    const char *name = NULL;
    json_t *outlines = outlines_json(stage, map, storey, &name);
    return json_pack("{s:o, s:o, s:o}", "name",
                     name ? report_text(name) : json_sprintf("%g m", map->storeys.heights[storey]),
                     "outlines", outlines, "densities", densities);
}

static json_t *flow_json(const Stage *stage, const CrowdFlow *flow) {
    const DensityMap *map = &flow->map;
    json_t *gauges = json_array(), *storeys = json_array();
    for (int i = 0; i < at_most(flow->gauge_count, MOST_GAUGES); i++)
        json_array_append_new(gauges, gauge_json(&flow->gauges[i]));
    for (int i = 0; i < map->storeys.count; i++)
        json_array_append_new(storeys, storey_json(stage, map, i));
    return json_pack("{s:f, s:b, s:o, s:[ff], s:f, s:i, s:i, s:o}", "duration", flow->duration,
                     "whole", flow->whole, "gauges", gauges, "corner", map->corner.x, map->corner.y,
                     "cell", map->cell, "columns", map->columns, "rows", map->rows, "storeys",
                     storeys);
}

/* NULL if the trial cannot be opened, or is not one of people. */
static json_t *measure_trial(const TrialSource *source, double *work) {
    Trial *trial = NULL;
    if (!trial_source_open(source, &trial, &(Error){0})) return NULL;
    json_t *json = NULL;
    if (trial->stage.form == FORM_PERSON) {
        CrowdFlow flow;
        crowd_flow_measure(trial, MOST_CELLS, work, &flow);
        json = flow_json(&trial->stage, &flow);
        crowd_flow_free(&flow);
    }
    trial->ops->close(trial, NULL);
    return json;
}

void report_add_flow(ReportBuilder *report) {
    const Task *task = report_task(report);
    if (!task || !task_offers(task, OFFERS_MOTION)) return;
    const int count = at_most(task->trial_count, MOST_CASES);
    json_t *cases = json_array();
    double work = all_work;
    for (int i = 0; i < count; i++) {
        const double share = work / (count - i);
        double left = share;
        TrialSource source = {.subject = &report->subject, .trial = i};
        json_t *simulated = measure_trial(&source, &left);
        if (!simulated) break;
        work -= share - left;
        source.role = ROLE_RECORDED;
        json_t *recorded = task->has_recording ? measure_trial(&source, &(double){INFINITY}) : NULL;
        const char *name = task->trial_names && task->trial_names[i] ? task->trial_names[i] : "";
        json_array_append_new(cases, json_pack("{s:o, s:o, s:o*}", "name", report_text(name),
                                               "simulated", simulated, "recorded", recorded));
        if (page_size_of(cases) <= FLOW_BYTES) continue;
        json_array_remove(cases, json_array_size(cases) - 1);
        report_note(report, "The page has room for the flow in the first %d cases only.", i);
        break;
    }
    report_put(report, "flow", cases, FLOW_BYTES);
}
