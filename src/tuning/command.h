/* `task: command`: tunes the user's own simulator, which is run as a program for each trial. */
#pragma once

#include "base/task.h"

extern const TaskType command_task_type;
