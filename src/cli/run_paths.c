#include "cli/run_paths.h"

#include <dirent.h>
#include <stdlib.h>

#include "archive/archive.h"
#include "base/text.h"

static bool add_paths(const char *operand, Arena *arena, Buffer *paths, Error *error) {
    struct dirent **entries;
    const int count = scandir(operand, &entries, NULL, versionsort);
    const size_t before = paths->size;
    if (count < 0) {
        buffer_append(paths, &operand, sizeof operand);
        return true;
    }
    for (int i = 0; i < count; i++) {
        const char *path = arena_print(arena, "%s%s%s", operand,
                                       text_ends_with(operand, "/") ? "" : "/", entries[i]->d_name);
        if (text_ends_with(path, ".db") && archive_is_database(path))
            buffer_append(paths, &path, sizeof path);
        free(entries[i]);
    }
    free(entries);
    return paths->size > before || BAD_INPUT(error, "%s: the folder holds no run files", operand);
}

bool run_paths_find(const Arguments *arguments, Arena *arena, RunPaths *paths, Error *error) {
    Buffer gathered = {0};
    bool ok = true;
    for (int i = 0; ok && i < arguments->operand_count; i++)
        ok = add_paths(arguments->operands[i], arena, &gathered, error);
    *paths = (RunPaths){arena_copy(arena, buffer_text(&gathered), gathered.size),
                        (int)(gathered.size / sizeof *paths->items)};
    buffer_free(&gathered);
    return ok;
}
