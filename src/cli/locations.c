#include "cli/locations.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

bool locate_program_folder(Buffer *path, Error *error) {
    char *program = realpath("/proc/self/exe", NULL);
    if (!program) return FAILURE(error, "cannot find this program's folder: %s", strerror(errno));
    buffer_print(path, "%s", dirname(program));
    free(program);
    return true;
}
