#include "tuning/settings.h"

const char *const rounding_names[] = {"fine", "coarse", NULL};

static const char *const scale_names[] = {"linear", "log", NULL};

static const Setting tune_rows[] = {
    {.name = "bounds",
     .type = SETTING_VECTOR,
     .offset = offsetof(TuneSettings, bounds),
     .min = -1e12,
     .max = 1e12,
     .least = 2,
     .most = 2,
     .required = true,
     .help = "the lowest and the highest value to try; may be written bare"},
    CHOICE_ROW(TuneSettings, scale, "linear", scale_names,
               "log suits a value whose order of magnitude is unknown"),
    BOOLEAN_ROW(TuneSettings, whole, NULL, "try only whole numbers, though the setting takes any"),
    {0},
};

const Setting tune_item = {.type = SETTING_SECTION, .rows = tune_rows, .shorthand = "bounds"};

static const Setting goal_rows[] = {GOAL_ROWS, {0}};

const Setting goal_item = {.type = SETTING_SECTION, .rows = goal_rows, .shorthand = "aim"};

const Setting trial_count_rows[] = {
    INTEGER_ROW(TrialCounts, plain, "1", NULL, 1, 1000,
                "seeds for every individual; a generation shares them"),
    INTEGER_ROW(TrialCounts, confirm, "4", NULL, 1, 1000, "seeds that confirm a would-be survivor"),
    INTEGER_ROW(TrialCounts, audit, "20", NULL, 1, 1000, "unseen seeds behind the final figures"),
    INTEGER_ROW(TrialCounts, ranges, "3", NULL, 0, 1000,
                "seeds for each point that is tried for a fit's plausible ranges; 0 for no ranges"),
    {0},
};
