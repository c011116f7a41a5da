/* Genome files: the keys that all of them have, around those of the genome's kind. */
#pragma once

#include "experiment/subject.h"

/* Fills a zeroed subject, and `settings` with those that the file stores. The caller frees both,
 * also on failure. */
bool genome_file_read(Bytes raw, const char *path, const Overrides *overrides, Subject *subject,
                      Document *settings, Error *error);

/* The subject as a genome file. Under other settings than its own, it has no `fitness`. */
json_t *genome_file_json(const Subject *subject);

/* Its `settings` alone. */
json_t *genome_file_settings(const Subject *subject);
