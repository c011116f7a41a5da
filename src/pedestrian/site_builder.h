/* What the steps of making a site share: reading its shapes and names, and saying in a message
 * which setting is at fault. */
#pragma once

#include "pedestrian/site.h"

typedef struct {
    SiteSource source;
    const CaseSettings *written;
    const Site *original; /* when only the variables are new; else NULL */
    Arena *arena;
    Site *site;
    Error *error;
} SiteBuilder;

/* "cases.2.exits.0", for messages. */
typedef struct {
    char text[DOCUMENT_MAX_PATH];
} CasePath;

/* `item` is left out if it is negative. */
CasePath site_path(const Site *site, const char *key, int item);

/* Each puts the file, line, case and key before the error's message, and is always false. */
bool site_blame(const Site *site, const Document *document, CasePath path, Error *error);
bool builder_blame(const SiteBuilder *builder, const char *key, int item);
bool builder_blame_name(const SiteBuilder *builder, const char *key, const char *name);

#define REFUSE(builder, key, item, ...)                                                        \
    (error_set((builder)->error, ERROR_INPUT, __VA_ARGS__), builder_blame(builder, key, item), \
     false)

/* The functions below leave the blaming to their caller. */

/* `names` may hold NULLs. A missing `name` stands for the only one. */
bool builder_find(const SiteBuilder *builder, const char *what, const char *name,
                  const char *const *names, int count, int *index);
bool builder_find_floor(const SiteBuilder *builder, const char *name, int *level);

/* Any form of shape as plain WKT. `*height` is its z, or NaN. */
bool builder_read_shape(SiteBuilder *builder, const char *written, const char **wkt,
                        double *height);

/* These refuse a shape whose z is not that of its floor. Of an area, `on_floor` gets the part that
 * is on the floor, which there has to be, and `whole`, unless NULL, all of it. */
bool builder_read_area(SiteBuilder *builder, const char *written, int level, Region *on_floor,
                       Region *whole);
bool builder_read_line(SiteBuilder *builder, const char *written, int level, Polyline *line);
