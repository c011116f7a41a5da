/* `bestiary init`: copies a ready experiment, with the genomes that it starts from. */
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/print.h"
#include "cli/shipped.h"

enum { MAX_COPIES = 32 };

typedef struct {
    const char *path;
    Buffer contents;
} Copy;

/* The experiment comes first. */
typedef struct {
    Copy copies[MAX_COPIES];
    int count;
    Arena arena;
} FileList;

static bool replace_all(Buffer *text, const char *from, const char *to) {
    Buffer result = {0};
    const char *rest = buffer_text(text);
    for (const char *found; (found = strstr(rest, from)); rest = found + strlen(from))
        buffer_print(&result, "%.*s%s", (int)(found - rest), rest, to);
    bool replaced = rest != buffer_text(text);
    buffer_print(&result, "%s", rest);
    buffer_free(text);
    *text = result;
    return replaced;
}

/* A ready experiment names its neighbours by their places in the source tree. In the copy they
 * lie beside it. */
static bool list_files(const Shipped *shipped, const ShippedFile *experiment, const char *path,
                       FileList *files, Error *error) {
    Arena *arena = &files->arena;
    Buffer *text = &files->copies[0].contents;
    files->copies[files->count++].path = path;
    TRY(file_read(experiment->path, DOCUMENT_MAX_BYTES, text, error));

    int folder_length = (int)(basename(path) - path);
    for (int i = 0; i < shipped->count && files->count < MAX_COPIES; i++) {
        const ShippedFile *file = &shipped->files[i];
        const char *name = basename(file->path), *place = file->path + strlen(shipped->folder) + 1;
        if (file->kind == SHIPPED_EXPERIMENT) {
            replace_all(text, place, name);
        } else if (replace_all(text, arena_print(arena, "../%s", place), name)) {
            Copy *copy = &files->copies[files->count++];
            copy->path = arena_print(arena, "%.*s%s", folder_length, path, name);
            TRY(file_read(file->path, DOCUMENT_MAX_BYTES, &copy->contents, error));
        }
    }
    return true;
}

static bool check_nothing_lost(const Copy *copy, Error *error) {
    if (access(copy->path, F_OK) != 0) return true;
    Buffer present = {0};
    bool same = file_read(copy->path, DOCUMENT_MAX_BYTES, &present, error) &&
                bytes_equal(buffer_bytes(&present), buffer_bytes(&copy->contents));
    buffer_free(&present);
    return same || BAD_INPUT(error,
                             "%s exists, with other contents; --force replaces it, and -o writes "
                             "elsewhere",
                             copy->path);
}

static bool carry_out(const FileList *files, const Arguments *arguments, Error *error) {
    for (int i = 0; i < files->count && !arguments_has(arguments, "force"); i++)
        TRY(check_nothing_lost(&files->copies[i], error));
    for (int i = 0; i < files->count; i++)
        TRY(file_write(files->copies[i].path, buffer_bytes(&files->copies[i].contents), error));

    if (arguments->json) {
        json_t *paths = json_array();
        for (int i = 0; i < files->count; i++)
            json_array_append_new(paths, json_text(files->copies[i].path));
        print_json(json_pack("{s:o}", "files", paths));
        return true;
    }
    for (int i = 0; i < files->count; i++) printf("Wrote %s.\n", files->copies[i].path);
    const char *path = files->copies[0].path, *quote = strchr(path, ' ') ? "'" : "";
    const char *text = buffer_text(&files->copies[0].contents);
    const bool searches = strstr(text, "\nsearch:") || strstr(text, "\ntune:");
    printf("Edit it if you like, then run:\n  bestiary %s %s%s%s\n", searches ? "evolve" : "score",
           quote, path, quote);
    return true;
}

static bool run_init(const Arguments *arguments, Error *error) {
    const char *path = arguments->output;
    if (path && !text_ends_with(path, ".yaml") && !text_ends_with(path, ".yml"))
        return BAD_INPUT(error, "%s: expected a name that ends in .yaml", path);
    Shipped shipped;
    TRY(shipped_list(&shipped, error));
    const ShippedFile *experiment = NULL;
    FileList files = {0};
    bool ok =
        shipped_find(&shipped, SHIPPED_EXPERIMENT, arguments->operands[0], &experiment, error) &&
        list_files(&shipped, experiment, path ? path : basename(experiment->path), &files, error) &&
        carry_out(&files, arguments, error);
    for (int i = 0; i < files.count; i++) buffer_free(&files.copies[i].contents);
    arena_free(&files.arena);
    shipped_free(&shipped);
    return ok;
}

static const Option options[] = {
    OUTPUT_OPTION("FILE.yaml", "the file to write; TASK.yaml by default", false),
    {.name = "force", .help = "replace files that exist"},
    {0},
};

const Command init_command = {
    .usage = {.name = "init",
              .operands = "TASK",
              .least = 1,
              .most = 1,
              .summary = "write a commented experiment into the current folder",
              .details =
                  "TASK is swim, walk, jump, follow-water, follow-land, flock, crowd, or any\n"
                  "other experiment that \"bestiary gallery\" lists. Genomes that it starts from\n"
                  "are copied beside it.\n",
              .examples = "bestiary init walk\n",
              .shared = TAKES_JSON,
              .options = options},
    .group = GROUP_START,
    .run = run_init,
};
