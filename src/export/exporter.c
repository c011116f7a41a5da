#include "export/exporter.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

static bool refuse_extension(const char *path, Error *error) {
    Buffer known = {0};
    for (const Exporter *const *format = exporters; *format; format++)
        if ((*format)->is_default)
            buffer_print(&known, "%s%s", known.size ? ", " : "", (*format)->extension);
    bool picture = text_ends_with(path, ".png") || text_ends_with(path, ".gif") ||
                   text_ends_with(path, ".mp4");
    error_set(error, ERROR_INPUT, "%s: expected a name that ends in one of %s%s", path,
              buffer_text(&known), picture ? "; \"bestiary view -o\" renders pictures" : "");
    buffer_free(&known);
    return false;
}

bool exporter_find(const char *path, const char *what, const Exporter **found, Error *error) {
    Buffer contents = {0};
    *found = NULL;
    for (const Exporter *const *format = exporters; *format; format++) {
        if (!text_ends_with(path, (*format)->extension)) continue;
        if (what ? strcmp(what, (*format)->what) == 0 : (*format)->is_default) *found = *format;
        buffer_print(&contents, "%s%s", contents.size ? ", " : "", (*format)->what);
    }
    if (!contents.size) return refuse_extension(path, error);
    if (!*found)
        error_set(error, ERROR_INPUT, "%s: --what expects one of %s, not \"%s\"", path,
                  buffer_text(&contents), what ? what : "");
    buffer_free(&contents);
    return *found != NULL;
}

bool exporter_save(const Exporter *exporter, const ExportRequest *request, Error *error) {
    OutputFile output;
    TRY(output_open(&output, request->path, error));
    /* A format may give up once a write has failed. The commit then fails too, and says why. */
    if (exporter->write(request, output.stream, error) || ferror(output.stream))
        return output_commit(&output, error);
    output_abandon(&output);
    return false;
}
