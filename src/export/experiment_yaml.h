/* A subject's settings: its whole experiment as YAML, or its tuned values alone. */
#pragma once

#include <stdbool.h>

/* Whether this is the text of a file that was exported from the subject in that file. */
bool experiment_yaml_is_of(const char *text, const char *subject_path);
