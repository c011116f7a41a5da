#include "viewer/output/progress_bar.h"

#include <stdio.h>
#include <unistd.h>

#include "base/numbers.h"
#include "cli/progress.h"

enum { BAR_WIDTH = 24, LOG_LINES = 4, LONGEST_NAME = 28 };

ProgressBar progress_bar_start(const char *name, int total) {
    return (ProgressBar){name, 0, total, clock_wall_seconds(), isatty(STDERR_FILENO)};
}

static int portion(int done, int total, int of) {
    return (int)((double)done * of / total);
}

void progress_bar_advance(ProgressBar *progress) {
    int done = ++progress->done, total = progress->total;
    if (total < 2) return;
    int percent = portion(done, total, 100);
    DurationText left =
        text_of_duration((clock_wall_seconds() - progress->started) * (total - done) / done);
    if (progress->on_terminal) {
        fprintf(stderr, "\r\033[K%.*s ", LONGEST_NAME, progress->name);
        for (int i = 0; i < BAR_WIDTH; i++)
            fputs(i < portion(done, total, BAR_WIDTH) ? "█" : "░", stderr);
        fprintf(stderr, " %3d%%, %s left", percent, left.text);
    } else if (portion(done, total, LOG_LINES) > portion(done - 1, total, LOG_LINES)) {
        fprintf(stderr, "rendering %s: %d%%, %s left\n", progress->name, percent, left.text);
    }
}

void progress_bar_finish(const ProgressBar *progress) {
    if (progress->on_terminal && progress->done && progress->total > 1) fputs("\r\033[K", stderr);
}
