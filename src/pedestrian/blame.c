#include "pedestrian/blame.h"

#include <stdio.h>

CasePath site_path(const Site *site, const char *key, int item) {
    CasePath path;
    if (item < 0)
        snprintf(path.text, sizeof path.text, "cases.%d.%s", site->index, key);
    else
        snprintf(path.text, sizeof path.text, "cases.%d.%s.%d", site->index, key, item);
    return path;
}

bool site_blame(const Site *site, const Document *document, CasePath path, Error *error) {
    error_prefix(error, "%s: \"%s\" (%s)", document_origin(document, path.text), path.text,
                 site->name);
    return false;
}
