/* The champion's family tree: its line of first parents, and the relatives nearest to that line. */
#include "report/dossier.h"

enum { MOST_IN_LINE = 80, MOST_IN_TREE = 140, FAMILY_BYTES = 200000 };

typedef struct {
    int64_t ids[MOST_IN_TREE]; /* the line, oldest first, and then the others */
    int count, line_count;
} Tree;

static void invite(Tree *tree, int64_t id) {
    if (!id || tree->count == MOST_IN_TREE) return;
    for (int i = 0; i < tree->count; i++)
        if (tree->ids[i] == id) return;
    tree->ids[tree->count++] = id;
}

static bool is_readable(const GenomeKind *kind, const Individual *individual) {
    return individual->genome.data && kind->check(kind->context, individual->genome, &(Error){0});
}

/* Against its first parent; nothing where a genome was not kept. */
static bool describe_change(Dossier *dossier, const Individual *child, Buffer *text, Error *error) {
    const Task *task = dossier_task(dossier);
    if (!task || !child->parent_a || !is_readable(&task->genomes, child)) return true;
    Individual parent;
    TRY(archive_individual(dossier->archive, child->parent_a, &dossier->arena, &parent, error));
    if (is_readable(&task->genomes, &parent))
        task->genomes.describe_change(task->genomes.context, parent.genome, child->genome, text);
    return true;
}

/* The oldest first, then the middle, then the quarters, so that whichever number of them can be
 * replayed is spread over the line. Those off the line come last. */
static int priority_of(const Tree *tree, int index) {
    if (index >= tree->line_count) return MOST_IN_TREE + index;
    if (index == 0) return 0;
    int priority = 1;
    for (int step = 1; step < tree->line_count; step *= 2)
        if (index % (2 * step)) priority *= 2;
    return priority;
}

/* Each member invites its parents, so the tree grows outwards from the line. */
static bool list_members(Dossier *dossier, Tree *tree, json_t *members, Error *error) {
    for (int i = 0; i < tree->count; i++) {
        Individual member;
        TRY(archive_individual(dossier->archive, tree->ids[i], &dossier->arena, &member, error));
        if (i >= tree->line_count) invite(tree, member.parent_a);
        invite(tree, member.parent_b);
        dossier_cast(dossier, member.id, priority_of(tree, i));

        Buffer change = {0};
        const bool ok = describe_change(dossier, &member, &change, error);
        json_t *json = dossier_individual(&member);
        json_object_set_new(json, "change", dossier_text(buffer_text(&change)));
        json_array_append_new(members, json);
        buffer_free(&change);
        TRY(ok);
    }
    return true;
}

bool chapter_family(Dossier *dossier, Error *error) {
    const int64_t champion = dossier->champion.id;
    if (!champion) return true;
    IndividualList line;
    TRY(archive_line(dossier->archive, champion, DETAIL_ROW, &dossier->arena, &line, error));
    Tree tree = {.line_count = at_most(line.count, MOST_IN_LINE)};
    for (int i = 0; i < tree.line_count; i++)
        invite(&tree, line.items[spread_index(i, tree.line_count, line.count)].id);

    json_t *members = json_array();
    const bool ok = list_members(dossier, &tree, members, error);
    dossier_put(dossier, "family",
                json_pack("{s:o, s:i, s:i}", "members", members, "line_shown", tree.line_count,
                          "line_length", line.count),
                FAMILY_BYTES);
    return ok;
}
