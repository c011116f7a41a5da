/* `bestiary copy`: a consistent copy of a run file, also of a live one. */
#include "archive/copy.h"

#include <stdio.h>

#include "archive/archive.h"
#include "cli/command.h"
#include "cli/print.h"

static bool run_copy(const Arguments *arguments, Error *error) {
    const char *path = arguments->output;
    TRY(archive_copy(arguments->operands[0], path, arguments_has(arguments, "force"), error));
    Archive *copy;
    RunSummary summary;
    TRY(archive_reopen(path, &copy, error));
    const bool ok = archive_summary(copy, &summary, error);
    archive_close(copy);
    TRY(ok);
    if (arguments->json)
        print_json(json_pack("{so si sI}", "file", json_text(path), "generations",
                             summary.generations, "individuals", (json_int_t)summary.individuals));
    else
        fprintf(stderr, "Wrote %s: %d of %d generations.\n", path, summary.generations,
                summary.planned);
    return true;
}

static const Option options[] = {
    OUTPUT_OPTION("COPY.db", "the copy", true),
    {.name = "force", .help = "replace a file that is no earlier copy of this run"},
    {0},
};

const Command copy_command = {
    .usage = {.name = "copy",
              .operands = "RUN.db",
              .least = 1,
              .most = 1,
              .summary = "copy a run file safely, also while it is being written",
              .details =
                  "cp and rsync can tear a live run. This copy is the run as of its latest\n"
                  "generation, and can be shown, queried and resumed. An earlier copy of the\n"
                  "same run is replaced; any other file only under --force.\n",
              .examples = "bestiary copy walk.db -o walk-so-far.db\n",
              .shared = TAKES_JSON,
              .options = options},
    .group = GROUP_SHARE,
    .run = run_copy,
};
