/* A genome as a few named numbers, for tables: its tuned values, or the traits of its body. */
#pragma once

#include "base/task.h"

/* Sets a key of `columns` for each of the task's names. The values are null if the genome has no
 * data, or does not grow. */
void genome_columns(const Task *task, Bytes genome, json_t *columns);
