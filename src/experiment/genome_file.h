/* Genome files: the keys that all of them have, around those of the genome's kind. */
#pragma once

#include "experiment/subject.h"

/* Fills a zeroed subject, which the caller frees also on failure. subject_to_json is the way back.
 */
bool genome_file_read(Bytes raw, const char *path, const Overrides *overrides, Subject *subject,
                      Error *error);

/* Keeps the settings that the subject was stored with, and sets `overridden`. */
void subject_note_settings(Subject *subject, const json_t *stored, const Overrides *overrides);

/* Lets --set of a tuned setting replace the value in the stored genome. */
void subject_override_genome(Subject *subject);
