/* What bestiary/library.h declares. */
#include <stdio.h>

#include "library/host_error.h"

const char *bestiary_version(void) {
    return BESTIARY_VERSION;
}

void host_error_set(BestiaryError *host, const Error *error) {
    if (!host) return;
    host->status = error->kind == ERROR_INPUT ? ERROR_INPUT : ERROR_FAILED;
    snprintf(host->message, sizeof host->message, "%s", error->message);
}
