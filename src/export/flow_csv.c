/* How a crowd flowed, as CSV: N-t curves, density maps and the fundamental diagram. Each case gives
 * its simulation, and then its recording if it has one. */
#include "analysis/crowd_flow.h"
#include "display/frame_cache.h"
#include "export/escape.h"
#include "export/exporter.h"

enum { MOST_CELLS = 1000000 };

typedef struct {
    FILE *out;
    const char *case_name;
    const char *source; /* "simulated" or "recorded" */
    const Stage *stage;
    bool has_gauge; /* some case had what the table is about */
} FlowWriter;

typedef struct {
    const char *heading;
    const char *needs; /* for the message if no case has it */
    void (*write_rows)(FlowWriter *writer, const CrowdFlow *flow);
} FlowTable;

static void begin_row(const FlowWriter *writer, const char *gauge) {
    escape_csv(writer->out, writer->case_name);
    fprintf(writer->out, ",%s", writer->source);
    if (!gauge) return;
    fputc(',', writer->out);
    escape_csv(writer->out, gauge);
}

static void write_crossings(FlowWriter *writer, const CrowdFlow *flow) {
    for (const FlowGauge *gauge = flow->gauges; gauge < flow->gauges + flow->gauge_count; gauge++) {
        const FlowCrossing *all = (const void *)gauge->crossings.data;
        writer->has_gauge |= gauge->kind != SCENERY_AREA;
        for (size_t i = 0; i < gauge->crossings.size / sizeof *all; i++) {
            begin_row(writer, gauge->name);
            fprintf(writer->out, ",%s,%.9g,%zu,%d,%d,",
                    gauge->kind == SCENERY_LINE ? "line" : "exit", all[i].time, i + 1,
                    all[i].direction, all[i].person);
            if (all[i].group < writer->stage->group_count)
                escape_csv(writer->out, writer->stage->group_names[all[i].group]);
            fputc('\n', writer->out);
        }
    }
}

static void write_density(FlowWriter *writer, const CrowdFlow *flow) {
    const DensityMap *map = &flow->map;
    const int per_storey = map->columns * map->rows;
    writer->has_gauge |= per_storey > 0;
    for (int i = 0; i < per_storey * map->storeys.count; i++) {
        const int column = i % map->columns, row = i % per_storey / map->columns;
        begin_row(writer, NULL);
        fprintf(writer->out, ",%.9g,%.9g,%.9g,%.9g,%.6g,",
                map->corner.x + (column + 0.5) * map->cell, map->corner.y + (row + 0.5) * map->cell,
                map->storeys.heights[i / per_storey], map->cell, density_map_at(map, i));
        if (map->cells[i].people > 0)
            fprintf(writer->out, "%.6g", map->cells[i].speeds / map->cells[i].people);
        fputc('\n', writer->out);
    }
}

static void write_fundamental(FlowWriter *writer, const CrowdFlow *flow) {
    for (const FlowGauge *gauge = flow->gauges; gauge < flow->gauges + flow->gauge_count; gauge++) {
        const FlowSample *all = (const void *)gauge->samples.data;
        writer->has_gauge |= gauge->kind == SCENERY_AREA;
        for (size_t i = 0; i < gauge->samples.size / sizeof *all; i++) {
            begin_row(writer, gauge->name);
            fprintf(writer->out, ",%.9g,%.6g,%.6g,%.6g\n", all[i].time, all[i].density,
                    all[i].speed, all[i].density * all[i].speed);
        }
    }
}

/* Closes the trial. */
static bool write_trial(FlowWriter *writer, const FlowTable *table, Trial *trial, Error *error) {
    const bool suits = trial->stage.form == FORM_PERSON;
    if (suits) {
        CrowdFlow flow;
        crowd_flow_measure(trial, MOST_CELLS, &(double){INFINITY}, &flow);
        writer->stage = &trial->stage;
        table->write_rows(writer, &flow);
        crowd_flow_free(&flow);
    }
    trial->ops->close(trial, NULL);
    return suits ||
           BAD_INPUT(error, "this table is for pedestrians; --what track suits any subject");
}

static bool export_flow(FlowTable table, const ExportRequest *request, FILE *out, Error *error) {
    const Task *task = &request->subject->experiment->task;
    if (request->stride > 1)
        return BAD_INPUT(error, "--stride is not for this table, which needs every tick");
    FlowWriter writer = {.out = out};
    fprintf(out, "case,source,%s\n", table.heading);
    const int end = request->trial_chosen ? request->trial + 1 : task->trial_count;
    for (int index = request->trial; index < end; index++) {
        TrialSource source = {.subject = request->subject, .trial = index};
        Trial *trial = NULL;
        writer.case_name =
            task->trial_names && task->trial_names[index] ? task->trial_names[index] : "";
        writer.source = "simulated";
        TRY(trial_source_open(&source, &trial, error) &&
            write_trial(&writer, &table, trial, error));
        source.role = ROLE_RECORDED;
        writer.source = "recorded";
        if (task->has_recording && trial_source_open(&source, &trial, &(Error){0}))
            TRY(write_trial(&writer, &table, trial, error));
    }
    return writer.has_gauge || BAD_INPUT(error, "this table needs a case with %s", table.needs);
}

static bool export_crossings(const ExportRequest *request, FILE *out, Error *error) {
    const FlowTable table = {"name,kind,time,count,direction,person,group", "a line or an exit",
                             write_crossings};
    return export_flow(table, request, out, error);
}

static bool export_density(const ExportRequest *request, FILE *out, Error *error) {
    return export_flow((FlowTable){"x,y,z,cell,density,speed", "a floor", write_density}, request,
                       out, error);
}

static bool export_fundamental(const ExportRequest *request, FILE *out, Error *error) {
    const FlowTable table = {"area,time,density,speed,specific_flow", "a measuring area",
                             write_fundamental};
    return export_flow(table, request, out, error);
}

const Exporter crossings_exporter = {
    .extension = ".csv",
    .what = "crossings",
    .help = "when people pass each line and exit: N-t curves",
    .source = EXPORT_TRIAL,
    .write = export_crossings,
};

const Exporter density_exporter = {
    .extension = ".csv",
    .what = "density",
    .help = "a crowd's mean density and speed over the plan",
    .source = EXPORT_TRIAL,
    .write = export_density,
};

const Exporter fundamental_exporter = {
    .extension = ".csv",
    .what = "fundamental",
    .help = "density, speed and flow in each area, second by second",
    .source = EXPORT_TRIAL,
    .write = export_fundamental,
};
