/* The Pareto front of an nsga2 run, with a replay for each point. */
#include "experiment/front.h"
#include "report/builder.h"

enum { MOST_POINTS = 300, FRONT_BYTES = 150000 };

static json_t *objectives_json(const Front *front) {
    json_t *list = json_array();
    for (const Objective *one = front->objectives; one < front->objectives + front->objective_count;
         one++)
        json_array_append_new(
            list, json_pack("{s:o, s:o, s:b}", "name", report_text(one->readout.name), "unit",
                            report_text(one->readout.unit), "maximised", one->maximised));
    return list;
}

bool report_add_front(ReportBuilder *report, Error *error) {
    Front front;
    TRY(front_read(report->archive, &report->arena, &front, error));
    if (!front.objective_count || !report->champion.id) return true;
    json_t *points = json_array();
    const int count = at_most(front.count, MOST_POINTS);
    for (int i = 0; i < count; i++) {
        const FrontPoint *point = &front.points[spread_index(i, count, front.count)];
        json_t *json = report_individual(&point->individual);
        for (int m = 0; m < front.objective_count; m++)
            column_append(json, "values", point->values[m]);
        json_array_append_new(points, json);
        report_request_replay(report, point->individual.id,
                              ESSENTIAL_REPLAY + (i + 1 == count ? 0 : spread_priority(i, count)));
    }
    report_put(report, "front",
               json_pack("{s:o, s:o, s:i}", "objectives", objectives_json(&front), "points", points,
                         "count", front.count),
               FRONT_BYTES);
    return true;
}
