/* Variables in shapes: "POLYGON((0 0, ${4 + door / 2} 0, ...))". */
#pragma once

#include "base/settings.h"

/* Replaces each ${...} by its value. It may hold numbers, variables, + - * / and brackets. */
bool variables_expand(const char *text, SettingList variables, Arena *arena, const char **expanded,
                      Error *error);

/* Whether a ${...} in the text names this variable. */
bool variables_mention(const char *text, const char *name);
