/* The option --case. */
#pragma once

#include "base/task.h"

/* `name` is a trial's name, or its number from 0. */
bool choose_trial(const Task *task, const char *name, int *trial, Error *error);
