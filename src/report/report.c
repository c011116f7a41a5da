/* Gathers the chapters. Each has a limit of size, and replays get the room that is left. */
#include "report/report.h"

#include <math.h>

#include "report/dossier.h"
#include "report/page.h"

enum { DATA_FORMAT = 1, OUTLINE_BYTES = 100000, SPARE_BYTES = 100000 };

static bool is_plugin_missing(const Dossier *dossier) {
    return dossier->header->plugin_hash && !dossier->request->plugin;
}

static bool load_champion(Dossier *dossier, Error *error) {
    const int64_t id = dossier->summary.champion;
    if (!id) return true;
    TRY(archive_individual(dossier->archive, id, &dossier->arena, &dossier->champion, error));
    const Overrides overrides = {.plugin = dossier->request->plugin, .inspect_only = true};
    const bool loaded = subject_load(dossier->path, &overrides, &dossier->subject, error);
    if (!is_plugin_missing(dossier)) return loaded;
    dossier_note(dossier, "The task is a plugin, which was not loaded, so the page has only what "
                          "the run file holds. Add --plugin PATH to replay every ancestor.");
    return true;
}

static bool open_run(Dossier *dossier, Error *error) {
    TRY(archive_open(dossier->path, &dossier->archive, error));
    dossier->header = archive_header(dossier->archive);
    return archive_summary(dossier->archive, &dossier->summary, error) &&
           archive_progress(dossier->archive, &dossier->arena, &dossier->progress, error) &&
           load_champion(dossier, error);
}

static json_t *measures_json(const Dossier *dossier) {
    const Score *score = &dossier->champion.score;
    json_t *list = json_array();
    for (int i = 0; i < score->measure_count; i++)
        if (isfinite(score->measures[i]))
            json_array_append_new(list, json_pack("{s:o, s:f}", "name",
                                                  dossier_text(dossier->header->measure_names[i]),
                                                  "value", score->measures[i]));
    return list;
}

static void put_outline(Dossier *dossier) {
    const RunHeader *header = dossier->header;
    const RunSummary *summary = &dossier->summary;
    const json_t *search = json_object_get(header->settings.root, "search");
    const char *method = json_string_value(json_object_get(search, "method"));
    json_t *outline = json_pack(
        "{s:o, s:o, s:o, s:o, s:i, s:I, s:I, s:o, s:o?, s:o}", "name", dossier_text(header->name),
        "unit", dossier_text(header->unit), "version", dossier_text(header->version), "method",
        dossier_text(method ? method : ""), "islands", summary->islands, "individuals",
        (json_int_t)summary->individuals, "evaluations", (json_int_t)summary->evaluations,
        "simulated_seconds", json_number_or_null(summary->simulated_seconds), "champion",
        dossier->champion.id ? dossier_individual(&dossier->champion) : NULL, "measures",
        measures_json(dossier));
    dossier_put(dossier, "outline", outline, OUTLINE_BYTES);
}

static bool gather(Dossier *dossier, Error *error) {
    TRY(chapter_runs(dossier, error) && open_run(dossier, error));
    put_outline(dossier);
    TRY(chapter_operators(dossier, error) && chapter_family(dossier, error) &&
        chapter_niches(dossier, error) && chapter_parameters(dossier, error) &&
        chapter_audit(dossier, error) && chapter_settings(dossier, error));
    const size_t used = page_empty_size() + page_size_of(dossier->data) + SPARE_BYTES;
    chapter_footage(dossier, used < REPORT_MAX_BYTES ? REPORT_MAX_BYTES - used : 0);
    return true;
}

bool report_write(const ReportRequest *request, Buffer *page, Error *error) {
    Dossier dossier = {.request = request,
                       .data = json_pack("{s:i, s:s, s:[]}", "format", DATA_FORMAT, "version",
                                         BESTIARY_VERSION, "notes")};
    const bool ok = gather(&dossier, error);
    if (ok) page_write(dossier.data, page);
    subject_free(&dossier.subject);
    archive_close(dossier.archive);
    json_decref(dossier.data);
    buffer_free(&dossier.cast);
    arena_free(&dossier.arena);
    return ok;
}
