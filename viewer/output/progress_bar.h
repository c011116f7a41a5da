/* Progress through the frames, on standard error: a bar on a terminal, a few lines in a log. */
#pragma once

#include <stdbool.h>

/* Zeroed, it shows nothing. */
typedef struct {
    const char *name;
    int done, total;
    double started;
    bool on_terminal;
} ProgressBar;

ProgressBar progress_bar_start(const char *name, int total);
void progress_bar_advance(ProgressBar *progress);
void progress_bar_finish(const ProgressBar *progress);
