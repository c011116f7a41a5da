/* What bestiary/library.h declares. */
#include <stdio.h>
#include <stdlib.h>

#include "library/host.h"

const char *bestiary_version(void) {
    return BESTIARY_VERSION;
}

void host_error_set(BestiaryError *host, const Error *error) {
    if (!host) return;
    host->status = error->kind == ERROR_INPUT ? ERROR_INPUT : ERROR_FAILED;
    snprintf(host->message, sizeof host->message, "%s", error->message);
}

void bestiary_free(char *text) {
    free(text);
}

locale_t host_locale_leave(void) {
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : plain;
}

void host_locale_restore(locale_t locale) {
    if (locale) freelocale(uselocale(locale));
}

Overrides host_overrides(const char *const *settings, const char *plugin) {
    Overrides overrides = {.sets = settings, .plugin = plugin};
    while (settings && settings[overrides.set_count]) overrides.set_count++;
    return overrides;
}

char *host_json(json_t *value) {
    Buffer text = {0};
    document_write_json(value, &text);
    json_decref(value);
    return (char *)text.data;
}
