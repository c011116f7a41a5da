/* The champion's family tree: its line of first parents, and the relatives nearest to that line. */
#include "report/builder.h"

enum { MOST_IN_LINE = 80, MOST_IN_TREE = 140, FAMILY_BYTES = 200000 };

typedef struct {
    int64_t ids[MOST_IN_TREE]; /* the line, oldest first, and then the others */
    int count, line_count;
} FamilyTree;

static void add_member(FamilyTree *tree, int64_t id) {
    if (!id || tree->count == MOST_IN_TREE) return;
    for (int i = 0; i < tree->count; i++)
        if (tree->ids[i] == id) return;
    tree->ids[tree->count++] = id;
}

static bool is_readable(const GenomeKind *kind, const Individual *individual) {
    return individual->genome.data && kind->check(kind->context, individual->genome, &(Error){0});
}

/* Against its first parent; nothing where a genome was not kept. */
static bool describe_change(ReportBuilder *report, const Individual *child, Buffer *text,
                            Error *error) {
    const Task *task = report_task(report);
    if (!task || !child->parent_a || !is_readable(&task->genomes, child)) return true;
    Individual parent;
    TRY(archive_individual(report->archive, child->parent_a, &report->arena, &parent, error));
    if (is_readable(&task->genomes, &parent))
        task->genomes.describe_change(task->genomes.context, parent.genome, child->genome, text);
    return true;
}

/* Those off the line come last. */
static int priority_of(const FamilyTree *tree, int index) {
    return index < tree->line_count ? spread_priority(index, tree->line_count)
                                    : MOST_IN_TREE + index;
}

/* Each member adds its parents, so the tree grows outwards from the line. */
static bool list_members(ReportBuilder *report, FamilyTree *tree, json_t *members, Error *error) {
    for (int i = 0; i < tree->count; i++) {
        Individual member;
        TRY(archive_individual(report->archive, tree->ids[i], &report->arena, &member, error));
        if (i >= tree->line_count) add_member(tree, member.parent_a);
        add_member(tree, member.parent_b);
        report_request_replay(report, member.id, priority_of(tree, i));

        Buffer change = {0};
        const bool ok = describe_change(report, &member, &change, error);
        json_t *json = report_individual(&member);
        json_object_set_new(json, "change", report_text(buffer_text(&change)));
        json_array_append_new(members, json);
        buffer_free(&change);
        TRY(ok);
    }
    return true;
}

bool report_add_family(ReportBuilder *report, Error *error) {
    const int64_t champion = report->champion.id;
    if (!champion) return true;
    IndividualList line;
    TRY(archive_line(report->archive, champion, DETAIL_ROW, &report->arena, &line, error));
    FamilyTree tree = {.line_count = at_most(line.count, MOST_IN_LINE)};
    for (int i = 0; i < tree.line_count; i++)
        add_member(&tree, line.items[spread_index(i, tree.line_count, line.count)].id);

    json_t *members = json_array();
    const bool ok = list_members(report, &tree, members, error);
    report_put(report, "family",
               json_pack("{s:o, s:i, s:i}", "members", members, "line_shown", tree.line_count,
                         "line_length", line.count),
               FAMILY_BYTES);
    return ok;
}
