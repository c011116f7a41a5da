/* A creature's plain trial, or its judge's, as a Trial, for viewers, exporters and host programs.
 */
#pragma once

#include "base/task.h"

bool replay_open(const Task *task, const TrialRequest *request, Trial **trial, Error *error);
