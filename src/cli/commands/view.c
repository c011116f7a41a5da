/* `bestiary view`: hands over to bestiary-view, so that this program needs no graphics library. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/locations.h"

static bool run_view(const Arguments *arguments, Error *error) {
    Buffer path = {0};
    TRY(locate_program_folder(&path, error));
    buffer_print(&path, "/bestiary-view");

    char **words = NEW(char *, arguments->word_count + 2);
    words[0] = (char *)path.data;
    memcpy(words + 1, arguments->words, arguments->word_count * sizeof *words);
    execv(buffer_text(&path), words);

    if (errno == ENOENT)
        error_set(error, ERROR_FAILED,
                  "%s is missing. The viewer is built only if SDL2, libepoxy, cglm and Cairo are "
                  "there. On Debian:\n"
                  "  apt install libsdl2-dev libepoxy-dev libcglm-dev libcairo2-dev\n"
                  "Then build again. \"bestiary export\" and \"bestiary report\" need no viewer.",
                  buffer_text(&path));
    else
        error_set(error, ERROR_FAILED, "cannot start %s: %s", buffer_text(&path), strerror(errno));
    free(words);
    buffer_free(&path);
    return false;
}

const Command view_command = {
    .usage = {.name = "view",
              .operands = "SUBJECT...",
              .summary = "watch it in a window, or render a picture or a clip"},
    .group = GROUP_STUDY,
    .unparsed = true,
    .run = run_view,
};
