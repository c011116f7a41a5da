/* Export formats. A file in export/ defines `const Exporter NAME_exporter = {...};`, and the build
 * gathers them into `exporters`. */
#pragma once

#include <stdio.h>

#include "experiment/subject.h"

typedef struct {
    const Subject *subject;       /* NULL under EXPORT_RUN */
    const char *run_path;         /* NULL unless the subject is from a run file */
    const char *const *run_paths; /* under EXPORT_RUN: one run file, or those of a folder */
    int run_count;
    bool is_folder;
    const char *path;  /* the name that the output will have */
    int trial;         /* the one that --case picks; 0 by default */
    bool trial_chosen; /* --case was given */
    int stride;        /* write every stride-th tick; at least 1 */
} ExportRequest;

typedef enum {
    EXPORT_TRIAL,  /* it simulates, so a plugin has to be loaded */
    EXPORT_GENOME, /* it reads the genome and the settings */
    EXPORT_RUN     /* it reads run files */
} ExportSource;

typedef struct {
    const char *extension; /* ".csv" */
    const char *what;      /* its name for --what: "track" */
    const char *help;      /* a phrase */
    bool is_default;       /* the extension alone picks it */
    ExportSource source;
    /* The caller checks the stream, and keeps the file only if all went well. A subject that the
     * format does not suit is an ERROR_INPUT. */
    bool (*write)(const ExportRequest *request, FILE *out, Error *error);
} Exporter;

/* Ends with NULL. */
extern const Exporter *const exporters[];

/* By the path's extension and, unless it is NULL, by `what`. */
bool exporter_find(const char *path, const char *what, const Exporter **found, Error *error);

/* Writes `request->path` whole, or leaves it as it was. */
bool exporter_save(const Exporter *exporter, const ExportRequest *request, Error *error);
