/* What the search keeps: the best of each species or of each cell on the map of elites, or else its
 * best survivors. */
#include <stdlib.h>

#include "genome/parameters.h"
#include "report/builder.h"

enum { MOST_CELLS = 1024, MOST_SPECIES = 24, MOST_SURVIVORS = 12 };
enum { NICHES_BYTES = 350000 };

typedef enum { NICHES_SURVIVORS, NICHES_SPECIES, NICHES_CELLS } NicheKind;

/* The members that stand for the niches, best first. */
typedef struct {
    const IslandMember *members[MOST_CELLS];
    int sizes[MOST_CELLS];
    int count;
} NicheLeaders;

static NicheKind niche_kind(const ReportBuilder *report) {
    if (report_method_is(report, "map-elites") && report_task(report)) return NICHES_CELLS;
    return report_method_is(report, "species") ? NICHES_SPECIES : NICHES_SURVIVORS;
}

/* Members come best first, so the first of each niche leads it. Each island numbers its own
 * species. */
static void find_best(const MemberList *members, NicheKind kind, NicheLeaders *leaders) {
    const int most = kind == NICHES_SPECIES ? MOST_SPECIES : MOST_SURVIVORS;
    for (const IslandMember *one = members->items; one < members->items + members->count; one++) {
        int niche = 0;
        for (; niche < leaders->count; niche++) {
            const IslandMember *leader = leaders->members[niche];
            if (leader->member.id == one->member.id ||
                (kind == NICHES_SPECIES && leader->island == one->island &&
                 leader->member.niche == one->member.niche))
                break;
        }
        if (niche == most) continue;
        if (niche == leaders->count) leaders->members[leaders->count++] = one;
        leaders->sizes[niche]++;
    }
}

static bool is_on_map(const Task *task, const Member *member) {
    for (int axis = 0; axis < task->trait_count; axis++)
        if (member->cell[axis] < 0 || member->cell[axis] >= task->traits[axis].bins) return false;
    return member->label[0];
}

/* The page shows two axes at a time, and in each cell the best over the other axes. So it needs the
 * members who are the best of their cell for some pair of axes. False if there are too many. */
static bool find_elites(const Task *task, const MemberList *members, NicheLeaders *leaders) {
    bool *is_needed = NEW(bool, members->count), all = true;
    for (int a = 0; a < task->trait_count; a++) {
        for (int b = task->trait_count > 1 ? a + 1 : a; b < task->trait_count; b++) {
            bool *taken = NEW(bool, (size_t)task->traits[a].bins * task->traits[b].bins);
            for (int i = 0; i < members->count; i++) {
                const Member *member = &members->items[i].member;
                if (!is_on_map(task, member)) continue;
                bool *cell = &taken[member->cell[a] * task->traits[b].bins + member->cell[b]];
                is_needed[i] |= !*cell;
                *cell = true;
            }
            free(taken);
        }
    }
    for (int i = 0; i < members->count && all; i++) {
        if (!is_needed[i]) continue;
        all = leaders->count < MOST_CELLS;
        if (all) leaders->members[leaders->count++] = &members->items[i];
    }
    free(is_needed);
    return all;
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
    for (int axis = 0; axis < task->trait_count; axis++) {
        json_t *labels = json_array();
        for (int bin = 0; bin < task->traits[axis].bins; bin++)
            json_array_append_new(labels, bin_label(task, axis, bin));
        json_array_append_new(axes,
                              json_pack("{s:o, s:o}", "name", report_text(task->traits[axis].name),
                                        "labels", labels));
    }
    return axes;
}

/* An elite has no `size`, and its cell takes the place of its label. */
static bool list_leader(ReportBuilder *report, const IslandMember *leader, int size,
                        json_t *leaders, Error *error) {
    const Member *member = &leader->member;
    Individual individual;
    TRY(archive_individual(report->archive, member->id, &report->arena, &individual, error));
    json_t *json = report_individual(&individual);
    json_object_update_new(json, json_pack("{s:o, s:i, s:i, s:[iiii]}", "label",
                                           report_text(size ? member->label : ""), "island",
                                           leader->island, "size", size, "cell", member->cell[0],
                                           member->cell[1], member->cell[2], member->cell[3]));
    report_request_replay(report, member->id, (int)json_array_size(leaders));
    json_array_append_new(leaders, json);
    return true;
}

bool report_add_niches(ReportBuilder *report, Error *error) {
    static const char *const kinds[] = {"survivors", "species", "cells"};
    /* One shows its front instead, and the other keeps a distribution rather than individuals. */
    if (report_method_is(report, "nsga2") || report_method_is(report, "cma-es")) return true;
    MemberList members;
    TRY(archive_members(report->archive, &report->arena, &members, error));
    const NicheKind kind = niche_kind(report);
    NicheLeaders *found = ARENA_NEW(&report->arena, NicheLeaders, 1);
    if (kind != NICHES_CELLS)
        find_best(&members, kind, found);
    else if (!find_elites(report_task(report), &members, found))
        report_note(
            report,
            "The map shows only its best %d elites. \"export --what members\" has them all.",
            MOST_CELLS);
    if (!found->count || !report->champion.id) return true;

    json_t *leaders = json_array();
    bool ok = true;
    for (int i = 0; ok && i < found->count; i++)
        ok = list_leader(report, found->members[i], found->sizes[i], leaders, error);
    json_t *axes = kind == NICHES_CELLS ? axes_json(report_task(report)) : json_array();
    report_put(report, "niches",
               json_pack("{s:s, s:o, s:o}", "kind", kinds[kind], "leaders", leaders, "axes", axes),
               NICHES_BYTES);
    return ok;
}
