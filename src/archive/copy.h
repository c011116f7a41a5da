/* Copying a run file, also while it is being written. */
#pragma once

#include "base/error.h"

/* The copy is the run as of one commit, and is checked whole before it gets its name. It replaces
 * an earlier copy of the same run; any other file only if `force`; and a live run never. */
bool archive_copy(const char *from, const char *to, bool force, Error *error);
