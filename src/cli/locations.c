#include "cli/locations.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

bool locate_program_folder(Buffer *path, Error *error) {
    char *program = realpath("/proc/self/exe", NULL);
    if (!program) return FAILURE(error, "cannot find this program's folder: %s", strerror(errno));
    buffer_print(path, "%s", dirname(program));
    free(program);
    return true;
}

bool locate_shipped_folder(Buffer *path, Error *error) {
    static const char *const data_folders[] = {"share", DATA_FROM_PROGRAM}; /* built, installed */
    Buffer candidate = {0};
    TRY(locate_program_folder(&candidate, error));
    size_t program_folder = candidate.size;
    char *found = NULL;
    for (int i = 0; i < COUNT_OF(data_folders) && !found; i++) {
        buffer_truncate(&candidate, program_folder);
        buffer_print(&candidate, "/%s/bestiary", data_folders[i]);
        found = realpath(buffer_text(&candidate), NULL);
    }
    bool ok = found || FAILURE(error,
                               "the ready experiments and the gallery are missing from %s; install "
                               "with \"cmake --install\" rather than by copying the program",
                               buffer_text(&candidate));
    if (found) buffer_print(path, "%s", found);
    free(found);
    buffer_free(&candidate);
    return ok;
}
