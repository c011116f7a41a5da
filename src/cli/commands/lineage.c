/* `bestiary lineage`: an individual's ancestors, and what changed from each to the next. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/command.h"
#include "cli/overview.h"
#include "cli/print.h"
#include "experiment/subject.h"
#include "genome/sizes.h"

static int compare_ids(const void *id, const void *individual) {
    const int64_t first = *(const int64_t *)id, second = ((const Individual *)individual)->id;
    return (first > second) - (first < second);
}

static bool is_readable(const GenomeKind *kind, const Individual *individual) {
    return individual && individual->genome.data &&
           kind->check(kind->context, individual->genome, &(Error){0});
}

/* Against its first parent; "" where a genome was not kept. */
static const char *describe_change(const GenomeKind *kind, const IndividualList *family,
                                   const Individual *child, Buffer *text) {
    const Individual *parent =
        bsearch(&child->parent_a, family->items, family->count, sizeof *child, compare_ids);
    buffer_truncate(text, 0);
    if (is_readable(kind, parent) && is_readable(kind, child))
        kind->describe_change(kind->context, parent->genome, child->genome, text);
    return buffer_text(text);
}

static void print_as_json(const Subject *subject, const IndividualList *family) {
    const Task *task = &subject->experiment->task;
    json_t *ancestors = json_array();
    Buffer change = {0};
    for (int i = 0; i < family->count; i++) {
        json_t *object = individual_json(&family->items[i]);
        json_object_set_new(
            object, "change",
            json_string(describe_change(&task->genomes, family, &family->items[i], &change)));
        json_array_append_new(ancestors, object);
    }
    buffer_free(&change);
    print_json(json_pack("{s:I, s:s, s:o}", "id", (json_int_t)subject->individual.id, "unit",
                         task->unit, "ancestors", ancestors));
}

static void print_as_table(const Subject *subject, const IndividualList *family) {
    const bool bodies = subject->individual.score.sizes[SIZE_PARTS] > 0;
    const bool islands = subject->experiment->search.islands > 1;
    Buffer rows = {0}, change = {0};
    buffer_print(&rows, "generation%s\tid\tparents\torigin\tfitness%s\twhat changed\n",
                 islands ? "\tisland" : "", bodies ? "\tparts\tneurons" : "");
    for (const Individual *one = family->items; one < family->items + family->count; one++) {
        buffer_print(&rows, "%d\t", one->generation);
        if (islands) buffer_print(&rows, "%d\t", one->island);
        buffer_print(&rows, "%" PRId64 "\t", one->id);
        if (one->parent_a) buffer_print(&rows, "%" PRId64, one->parent_a);
        if (one->parent_b) buffer_print(&rows, " + %" PRId64, one->parent_b);
        buffer_print(&rows, "\t%s\t%.4g", origin_name(one->origin), one->score.fitness);
        if (bodies)
            buffer_print(&rows, "\t%d\t%d", one->score.sizes[SIZE_PARTS],
                         one->score.sizes[SIZE_NEURONS]);
        buffer_print(&rows, "\t%s\n",
                     describe_change(&subject->experiment->task.genomes, family, one, &change));
    }
    print_table(buffer_text(&rows));
    buffer_free(&rows);
    buffer_free(&change);
}

static bool trace(const Subject *subject, const Arguments *arguments, Error *error) {
    if (!subject->run_path)
        return BAD_INPUT(error, "%s holds no ancestors; name a run file, as RUN.db or RUN.db:ID",
                         arguments->operands[0]);
    Archive *archive;
    TRY(archive_open(subject->run_path, &archive, error));
    Arena arena = {0};
    IndividualList family;
    const bool ok = (arguments_has(arguments, "all") ? archive_ancestry : archive_line)(
        archive, subject->individual.id, DETAIL_WHOLE, &arena, &family, error);
    archive_close(archive);
    if (ok) (arguments->json ? print_as_json : print_as_table)(subject, &family);
    arena_free(&arena);
    return ok;
}

static bool run_lineage(const Arguments *arguments, Error *error) {
    Subject subject;
    const Overrides overrides = {.plugin = arguments->overrides.plugin, .inspect_only = true};
    TRY(subject_load(arguments->operands[0], &overrides, &subject, error));
    const bool ok = trace(&subject, arguments, error);
    subject_free(&subject);
    return ok;
}

static const Option options[] = {
    {.name = "all", .help = "every ancestor, through both parents"},
    {0},
};

const Command lineage_command = {
    .usage = {.name = "lineage",
              .operands = "SUBJECT",
              .least = 1,
              .most = 1,
              .summary = "its ancestors: parents, operator, fitness and what changed",
              .details = "The SUBJECT is RUN.db (its champion) or RUN.db:ID. Its line of first\n"
                         "parents is listed, oldest first.\n",
              .examples = "bestiary lineage swim.db\n"
                          "bestiary lineage swim.db:812 --all --json\n",
              .shared = TAKES_PLUGIN | TAKES_JSON,
              .options = options},
    .group = GROUP_STUDY,
    .run = run_lineage,
};
