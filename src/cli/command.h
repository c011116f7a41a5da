/* Commands. Each file in commands/ defines `const Command NAME_command = {...};`, and the build
 * gathers them into `commands`. */
#pragma once

#include "cli/options.h"

/* The headings of `bestiary --help`, in order. */
typedef enum { GROUP_START, GROUP_RUN, GROUP_STUDY, GROUP_SHARE, GROUP_COUNT } CommandGroup;

typedef struct {
    Usage usage;
    CommandGroup group;
    bool unparsed; /* `run` gets only `words`, for another program to parse */
    /* On failure the error's kind is the exit status, and its message, unless it is empty, goes
     * to standard error. */
    bool (*run)(const Arguments *arguments, Error *error);
} Command;

/* In alphabetical order; ends with NULL. */
extern const Command *const commands[];

/* For a command's `details`. */
#define SUBJECT_HELP                                                           \
    "A SUBJECT is RUN.db (its champion), RUN.db:ID, GENOME.json, a flock or\n" \
    "crowd EXPERIMENT.yaml (its values as written), or a name from the gallery.\n"
