#include "cli/shipped.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/locations.h"

static const struct {
    const char *folder, *extension;
} places[SHIPPED_ANY] = {
    [SHIPPED_CHAMPION] = {"genomes", ".json"},
    [SHIPPED_STARTER] = {"genomes/starters", ".json"},
    [SHIPPED_EXPERIMENT] = {"experiments", ".yaml"},
};

static void list_kind(Shipped *shipped, ShippedKind kind) {
    Arena *arena = &shipped->arena;
    const char *folder = arena_print(arena, "%s/%s", shipped->folder, places[kind].folder);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (text_ends_with(name, places[kind].extension)) {
            int stem = (int)(strlen(name) - strlen(places[kind].extension));
            shipped->files = memory_resize(shipped->files, shipped->count + 1, sizeof(ShippedFile));
            shipped->files[shipped->count++] =
                (ShippedFile){kind, arena_print(arena, "%.*s", stem, name),
                              arena_print(arena, "%s/%s", folder, name)};
        }
        free(entries[i]);
    }
    free(entries);
}

bool shipped_list(Shipped *shipped, Error *error) {
    *shipped = (Shipped){0};
    Buffer folder = {0};
    TRY(locate_shipped_folder(&folder, error));
    shipped->folder = arena_print(&shipped->arena, "%s", buffer_text(&folder));
    buffer_free(&folder);
    for (ShippedKind kind = 0; kind < SHIPPED_ANY; kind++) list_kind(shipped, kind);
    return true;
}

void shipped_free(Shipped *shipped) {
    free(shipped->files);
    arena_free(&shipped->arena);
}

bool shipped_find(const Shipped *shipped, ShippedKind kind, const char *name,
                  const ShippedFile **found, Error *error) {
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < shipped->count; i++) {
        const ShippedFile *file = *found = &shipped->files[i];
        if (kind != SHIPPED_ANY && file->kind != kind) continue;
        if (strcmp(file->name, name) == 0 || strcmp(basename(file->path), name) == 0) return true;
        suggestion_offer(&suggestion, file->name);
    }
    const char *noun = kind == SHIPPED_EXPERIMENT ? "ready experiment" : "genome or experiment";
    if (suggestion.best)
        return BAD_INPUT(error, "no %s is called \"%s\"; did you mean \"%s\"?", noun, name,
                         suggestion.best);
    return BAD_INPUT(error, "no %s is called \"%s\"; \"bestiary gallery\" lists them", noun, name);
}
