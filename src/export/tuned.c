/* A flock's or crowd's tuned values: inside their experiment, or bare. */
#include "tuning/tuning.h"
#include "export/exporter.h"
#include "genome/parameters.h"

static bool read_values(const Subject *subject, double *values, Error *error) {
    const GenomeKind *kind = &subject->experiment->task.genomes;
    const ParameterSpace *space = parameters_space(kind);
    if (!space)
        return BAD_INPUT(error, "%s is a creature; only flocks and crowds have tuned values",
                         subject->label);
    return parameters_decode(space, subject->individual.genome, values) ||
           kind->check(kind->context, subject->individual.genome, error);
}

/* Names go in as quoted YAML, so that no character of theirs can end the comment. */
static void write_comment(const char *before, const char *name, const char *after, Buffer *text) {
    json_t *quoted = json_string_nocheck(name);
    buffer_print(text, "# %s", before);
    document_write_line(quoted, text);
    buffer_print(text, "%s\n", after);
    json_decref(quoted);
}

static bool write_experiment(const ExportRequest *request, FILE *out, Error *error) {
    const Experiment *experiment = request->subject->experiment;
    double values[MAX_PARAMETERS] = {0};
    TRY(read_values(request->subject, values, error));
    Document settings = document_copy(&experiment->settings);
    bool ok = tuning_put_values(&experiment->task, values, &settings, error);
    if (ok) {
        /* The tuned values are the start now. */
        json_object_del(json_object_get(settings.root, "search"), "start_from");
        Buffer text = {0};
        write_comment("The tuned values of ", request->subject->label, ", with every setting.",
                      &text);
        for (int i = 0; i < experiment->attachments.count; i++)
            write_comment("It needs ", experiment->attachments.items[i].name,
                          ", beside this file or under $BESTIARY_DATA.", &text);
        document_write_yaml(settings.root, &text);
        fputs(buffer_text(&text), out);
        buffer_free(&text);
    }
    document_free(&settings);
    return ok;
}

static bool write_values(const ExportRequest *request, FILE *out, Error *error) {
    double values[MAX_PARAMETERS] = {0};
    TRY(read_values(request->subject, values, error));
    const GenomeKind *kind = &request->subject->experiment->task.genomes;
    json_t *genome = json_object();
    kind->to_json(kind->context, request->subject->individual.genome, genome);
    Buffer text = {0};
    document_write_json(json_object_get(genome, "values"), &text);
    fputs(buffer_text(&text), out);
    buffer_free(&text);
    json_decref(genome);
    return true;
}

const Exporter experiment_exporter = {
    .extension = ".yaml",
    .what = "experiment",
    .help = "a flock's or crowd's experiment, with the tuned values in place",
    .is_default = true,
    .source = EXPORT_TRIAL, /* a plugin's own settings are part of the experiment */
    .write = write_experiment,
};

const Exporter values_exporter = {
    .extension = ".json",
    .what = "values",
    .help = "a flock's or crowd's tuned values alone, by the paths of their settings",
    .source = EXPORT_GENOME,
    .write = write_values,
};
