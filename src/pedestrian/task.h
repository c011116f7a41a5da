/* The task `crowd`: pedestrians on floor plans, tuned to recordings, stated figures or goals. */
#pragma once

#include "base/task.h"

extern const TaskType crowd_task_type;
