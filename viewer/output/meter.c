#include "viewer/output/meter.h"

#include <stdio.h>
#include <unistd.h>

#include "base/numbers.h"
#include "cli/progress.h"

enum { BAR_WIDTH = 24, LOG_LINES = 4, LONGEST_NAME = 28 };

Meter meter_start(const char *name, int total) {
    return (Meter){name, 0, total, clock_wall_seconds(), isatty(STDERR_FILENO)};
}

static int portion(int done, int total, int of) {
    return (int)((double)done * of / total);
}

void meter_advance(Meter *meter) {
    int done = ++meter->done, total = meter->total;
    if (total < 2) return;
    int percent = portion(done, total, 100);
    DurationText left =
        text_of_duration((clock_wall_seconds() - meter->started) * (total - done) / done);
    if (meter->on_terminal) {
        fprintf(stderr, "\r\033[K%.*s ", LONGEST_NAME, meter->name);
        for (int i = 0; i < BAR_WIDTH; i++)
            fputs(i < portion(done, total, BAR_WIDTH) ? "█" : "░", stderr);
        fprintf(stderr, " %3d%%, %s left", percent, left.text);
    } else if (portion(done, total, LOG_LINES) > portion(done - 1, total, LOG_LINES)) {
        fprintf(stderr, "rendering %s: %d%%, %s left\n", meter->name, percent, left.text);
    }
}

void meter_finish(const Meter *meter) {
    if (meter->on_terminal && meter->done && meter->total > 1) fputs("\r\033[K", stderr);
}
