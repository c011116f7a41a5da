#include "experiment/run_settings.h"

const Setting run_settings[] = {
    REAL_ROW(RunSettings, trial_timeout, "600", "s", 0.1, 1e6,
             "wall time after which a job counts as hung"),
    {0},
};
