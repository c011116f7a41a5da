/* Sorts runs into groups that differ only in their seeds. */
#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* A zeroed one is empty. */
typedef struct {
    json_t *settings;     /* of the first run in each group */
    json_t *written;      /* the same, as its user wrote them */
    json_t *distinctions; /* each group's values of the settings that vary between groups */
    json_t *varied;       /* the same, without the defaults that merely follow from those */
} RunGroups;

/* The index of the group for a run with these settings, which is a new one if need be. */
int run_groups_place(RunGroups *groups, json_t *settings, json_t *written);

int run_groups_count(const RunGroups *groups);

/* Appends what sets the group apart, as "world.gravity=1.6"; nothing if it is the only one. */
void run_groups_label(const RunGroups *groups, int group, Buffer *text);

void run_groups_free(RunGroups *groups);
