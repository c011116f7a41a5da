/* What the search keeps: the best of each species or of each cell on the map of elites, or else its
 * best survivors. */
#include <string.h>

#include "report/dossier.h"
#include "genome/parameters.h"

enum { MOST_CELLS = 256, MOST_SPECIES = 24, MOST_SURVIVORS = 12, MAP_AXES = 2 };
enum { NICHES_BYTES = 150000 };

typedef enum { KEEPS_SURVIVORS, KEEPS_SPECIES, KEEPS_CELLS } Keeping;

static Keeping keeping_of(const Dossier *dossier, const MemberList *members) {
    if (!members->items[0].member.label[0]) return KEEPS_SURVIVORS;
    const json_t *search = json_object_get(dossier->header->settings.root, "search");
    const char *method = json_string_value(json_object_get(search, "method"));
    const bool mapped = method && strcmp(method, "map-elites") == 0 && dossier_task(dossier);
    return mapped ? KEEPS_CELLS : KEEPS_SPECIES;
}

/* The islands share one map, but each numbers its own species. */
static bool share_niche(Keeping keeping, const IslandMember *a, const IslandMember *b) {
    if (a->member.id == b->member.id) return true;
    if (keeping == KEEPS_CELLS)
        return memcmp(a->member.cell, b->member.cell, MAP_AXES * sizeof(int)) == 0;
    return keeping == KEEPS_SPECIES && a->island == b->island && a->member.niche == b->member.niche;
}

/* A tuned value has no labels of its own, so its bins go by their middles. */
static json_t *bin_label(const Task *task, int axis, int bin) {
    const Trait *trait = &task->traits[axis];
    if (trait->labels) return dossier_text(trait->labels[bin]);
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
                              json_pack("{s:o, s:o}", "name", dossier_text(task->traits[axis].name),
                                        "labels", labels));
    }
    return axes;
}

static bool list_leader(Dossier *dossier, const IslandMember *leader, int size, json_t *leaders,
                        Error *error) {
    const Member *member = &leader->member;
    Individual individual;
    TRY(archive_individual(dossier->archive, member->id, &dossier->arena, &individual, error));
    json_t *json = dossier_individual(&individual);
    json_object_update_new(json, json_pack("{s:o, s:i, s:i, s:[ii]}", "label",
                                           dossier_text(member->label), "island", leader->island,
                                           "size", size, "cell", member->cell[0], member->cell[1]));
    dossier_cast(dossier, member->id, (int)json_array_size(leaders));
    json_array_append_new(leaders, json);
    return true;
}

bool chapter_niches(Dossier *dossier, Error *error) {
    static const int limits[] = {MOST_SURVIVORS, MOST_SPECIES, MOST_CELLS};
    static const char *const kinds[] = {"survivors", "species", "cells"};
    MemberList members;
    TRY(archive_members(dossier->archive, &dossier->arena, &members, error));
    if (!members.count || !dossier->champion.id) return true;
    const Keeping keeping = keeping_of(dossier, &members);

    /* Members come best first, so the first of each niche leads it. */
    const IslandMember *found[MOST_CELLS];
    int sizes[MOST_CELLS] = {0}, count = 0;
    for (const IslandMember *one = members.items; one < members.items + members.count; one++) {
        int niche = 0;
        while (niche < count && !share_niche(keeping, found[niche], one)) niche++;
        if (niche == limits[keeping]) continue;
        if (niche == count) found[count++] = one;
        sizes[niche]++;
    }
    json_t *leaders = json_array();
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = list_leader(dossier, found[i], sizes[i], leaders, error);
    json_t *axes = keeping == KEEPS_CELLS ? axes_json(dossier_task(dossier)) : json_array();
    dossier_put(
        dossier, "niches",
        json_pack("{s:s, s:o, s:o}", "kind", kinds[keeping], "leaders", leaders, "axes", axes),
        NICHES_BYTES);
    return ok;
}
