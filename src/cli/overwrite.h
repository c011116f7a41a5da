/* Keeping -o from replacing a user's input. */
#pragma once

#include "cli/options.h"

/* For a command that TAKES_FORCE: without that option, refuses an output that is one of the
 * operands, or a file that one of them reads or was made from. A run file is never replaced by
 * something that was made from it. */
bool overwrite_check(const Usage *usage, const Arguments *arguments, Error *error);
