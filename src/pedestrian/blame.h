/* Says in a message which setting of which case is at fault. */
#pragma once

#include "pedestrian/site.h"

/* "cases.2.exits.0", for messages. */
typedef struct {
    char text[64];
} CasePath;

/* `item` is left out if it is negative. */
CasePath site_path(const Site *site, const char *key, int item);

/* Puts the file, line, case and key before the error's message. Always false. */
bool site_blame(const Site *site, const Document *document, CasePath path, Error *error);
