/* What the search keeps: the best of each species or of each cell on the map of elites, or else its
 * best survivors. */
#include <string.h>

#include "genome/parameters.h"
#include "report/builder.h"

enum { MOST_CELLS = 256, MOST_SPECIES = 24, MOST_SURVIVORS = 12, MAP_AXES = 2 };
enum { NICHES_BYTES = 150000 };

typedef enum { NICHES_SURVIVORS, NICHES_SPECIES, NICHES_CELLS } NicheKind;

static NicheKind niche_kind(const ReportBuilder *report, const MemberList *members) {
    if (!members->items[0].member.label[0]) return NICHES_SURVIVORS;
    const json_t *search = json_object_get(report->header->settings.root, "search");
    const char *method = json_string_value(json_object_get(search, "method"));
    const bool mapped = method && strcmp(method, "map-elites") == 0 && report_task(report);
    return mapped ? NICHES_CELLS : NICHES_SPECIES;
}

/* The islands share one map, but each numbers its own species. */
static bool share_niche(NicheKind kind, const IslandMember *a, const IslandMember *b) {
    if (a->member.id == b->member.id) return true;
    if (kind == NICHES_CELLS)
        return memcmp(a->member.cell, b->member.cell, MAP_AXES * sizeof(int)) == 0;
    return kind == NICHES_SPECIES && a->island == b->island && a->member.niche == b->member.niche;
}

/* A tuned value has no labels of its own, so its bins go by their middles. */
static json_t *bin_label(const Task *task, int axis, int bin) {
    const Trait *trait = &task->traits[axis];
    if (trait->labels) return report_text(trait->labels[bin]);
    const ParameterSpace *space = parameters_space(&task->genomes);
    if (!space) return json_sprintf("%d", bin + 1);
    return json_sprintf("%.3g", parameter_value(&space->items[axis], (bin + 0.5) / trait->bins));
}

static json_t *axes_json(const Task *task) {
    json_t *axes = json_array();
    for (int axis = 0; axis < at_most(task->trait_count, MAP_AXES); axis++) {
        json_t *labels = json_array();
        for (int bin = 0; bin < task->traits[axis].bins; bin++)
            json_array_append_new(labels, bin_label(task, axis, bin));
        json_array_append_new(axes,
                              json_pack("{s:o, s:o}", "name", report_text(task->traits[axis].name),
                                        "labels", labels));
    }
    return axes;
}

static bool list_leader(ReportBuilder *report, const IslandMember *leader, int size,
                        json_t *leaders, Error *error) {
    const Member *member = &leader->member;
    Individual individual;
    TRY(archive_individual(report->archive, member->id, &report->arena, &individual, error));
    json_t *json = report_individual(&individual);
    json_object_update_new(json, json_pack("{s:o, s:i, s:i, s:[ii]}", "label",
                                           report_text(member->label), "island", leader->island,
                                           "size", size, "cell", member->cell[0], member->cell[1]));
    report_request_replay(report, member->id, (int)json_array_size(leaders));
    json_array_append_new(leaders, json);
    return true;
}

bool report_add_niches(ReportBuilder *report, Error *error) {
    static const int limits[] = {MOST_SURVIVORS, MOST_SPECIES, MOST_CELLS};
    static const char *const kinds[] = {"survivors", "species", "cells"};
    MemberList members;
    TRY(archive_members(report->archive, &report->arena, &members, error));
    if (!members.count || !report->champion.id) return true;
    const NicheKind kind = niche_kind(report, &members);

    /* Members come best first, so the first of each niche leads it. */
    const IslandMember *found[MOST_CELLS];
    int sizes[MOST_CELLS] = {0}, count = 0;
    for (const IslandMember *one = members.items; one < members.items + members.count; one++) {
        int niche = 0;
        while (niche < count && !share_niche(kind, found[niche], one)) niche++;
        if (niche == limits[kind]) continue;
        if (niche == count) found[count++] = one;
        sizes[niche]++;
    }
    json_t *leaders = json_array();
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = list_leader(report, found[i], sizes[i], leaders, error);
    json_t *axes = kind == NICHES_CELLS ? axes_json(report_task(report)) : json_array();
    report_put(report, "niches",
               json_pack("{s:s, s:o, s:o}", "kind", kinds[kind], "leaders", leaders, "axes", axes),
               NICHES_BYTES);
    return ok;
}
