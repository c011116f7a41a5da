/* What a user's simulator has answered: its measures, or what went wrong. */
#pragma once

#include "base/document.h"
#include "base/score.h"
#include "tuning/program.h"

/* The JSON object on the last line of its output, which the caller releases. Else NULL, with the
 * outcome's status and problem set. */
json_t *command_reply_read(const ProgramResult *result, const ProgramRequest *request,
                           Score *outcome);

/* Sets STATUS_FAILED. The problem's first clause, up to a colon, names its kind. */
PRINTF_LIKE(2, 3) void command_fail(Score *outcome, const char *format, ...);
