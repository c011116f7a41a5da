/* What the library's functions share in dealing with a host program. */
#pragma once

#include <locale.h>

#include "bestiary/library.h"
#include "experiment/experiment.h"

/* `host` may be NULL. */
void host_error_set(BestiaryError *host, const Error *error);

/* A host may have chosen a locale with decimal commas, which strtod and printf would follow. Any
 * function that reads or writes numbers as text switches its thread to the C locale meanwhile. */
locale_t host_locale_leave(void);
void host_locale_restore(locale_t locale);

/* `settings` is NULL, or ends with NULL. */
Overrides host_overrides(const char *const *settings, const char *plugin);

/* As text for bestiary_free. Takes over the reference. */
char *host_json(json_t *value);
