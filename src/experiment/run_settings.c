#include "experiment/run_settings.h"

static const char *const individual_choices[] = {"all", "survivors", NULL};
static const char *const genome_choices[] = {"all", "ancestors", NULL};
static const char *const track_choices[] = {"none", "champion", "lineage", NULL};

static const Setting keep_rows[] = {
    CHOICE_ROW(KeepSettings, individuals, "all", individual_choices,
               "who gets a row: survivors are those ever kept for breeding; the rest are counted"),
    CHOICE_ROW(KeepSettings, genomes, "all", genome_choices,
               "whose genomes the run file keeps, of those who have a row"),
    CHOICE_ROW(KeepSettings, tracks, "champion", track_choices,
               "whose motion it keeps, for machines that would replay it differently"),
    REAL_ROW(KeepSettings, track_size, "2", "MB", 0, 256,
             "an individual's motion is not kept if it takes more than this"),
    {0},
};

const Setting run_settings[] = {
    REAL_ROW(RunSettings, trial_timeout, "600", "s", 0.1, 1e6,
             "wall time after which a job counts as hung"),
    SECTION_ROW(RunSettings, keep, keep_rows, "what the run file keeps"),
    {0},
};
