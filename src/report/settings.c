/* All that it takes to repeat the run: its settings as YAML, and the names of the files it read. */
#include "report/builder.h"
#include "report/page.h"

enum { YAML_BYTES = 250000, MOST_FILES = 50, SETTINGS_BYTES = 2 * YAML_BYTES + 50000 };

/* NULL if it is too long: half an experiment would repeat nothing. */
static json_t *yaml_of(const Document *document) {
    Buffer text = {0};
    document_write_yaml(document->root, &text);
    json_t *string = json_string(buffer_text(&text));
    buffer_free(&text);
    if (string && page_size_of(string) <= YAML_BYTES) return string;
    json_decref(string);
    return NULL;
}

static void need_file(json_t *files, const char *name) {
    if (name && json_array_size(files) < MOST_FILES)
        json_array_append_new(files, report_text(name));
}

bool report_add_settings(ReportBuilder *report, Error *error) {
    if (!report->archive) {
        json_t *yaml = yaml_of(&report->subject.experiment->settings);
        report_put(report, "settings",
                   json_pack("{s:n, s:o?, s:[]}", "written", "resolved", yaml, "files"),
                   SETTINGS_BYTES);
        return true;
    }
    const RunHeader *header = report->header;
    Attachments attachments = {0};
    const bool ok = archive_attachments(report->archive, &attachments, error);
    json_t *files = json_array();
    if (header->plugin_hash) need_file(files, header->task);
    const json_t *starters =
        json_object_get(json_object_get(header->settings.root, "search"), "start_from");
    for (size_t i = 0; i < json_array_size(starters); i++)
        need_file(files, json_string_value(json_array_get(starters, i)));
    for (int i = 0; i < attachments.count; i++) need_file(files, attachments.items[i].name);
    attachments_free(&attachments);

    report_put(report, "settings",
               json_pack("{s:o?, s:o?, s:o}", "written", yaml_of(&header->written), "resolved",
                         yaml_of(&header->settings), "files", files),
               SETTINGS_BYTES);
    return ok;
}
