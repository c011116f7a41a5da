/* The settings of a run that are neither the task's nor the search's. */
#pragma once

#include "base/settings.h"

typedef struct {
    double trial_timeout;
} RunSettings;

/* Top-level rows. */
extern const Setting run_settings[];
