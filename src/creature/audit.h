/* Testing a creature under conditions that it was not selected under. */
#pragma once

#include "base/task.h"

bool creature_audit(const Task *task, const AuditRequest *request, Audit *audit, Error *error);
