#include "cli/watchdog.h"

#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/numbers.h"

/* A short set-up is left to finish, so that the run stops in the ordinary way. It has this much CPU
 * time, or this much wall time if it waits for a disk or a busy machine. */
static const double cpu_grace = 0.5, wall_grace = 3; /* s */
static const struct timespec pause_between_looks = {.tv_nsec = 20000000};

static void *watch(void *context) {
    Watchdog *watchdog = context;
    const EvolutionOptions *options = watchdog->options;
    double cpu_limit = INFINITY, wall_limit = INFINITY;
    for (; watchdog->running; nanosleep(&pause_between_looks, NULL)) {
        if (!*options->setting_up || !evolution_should_stop(options)) continue;
        cpu_limit = fmin(cpu_limit, clock_cpu_seconds() + cpu_grace);
        wall_limit = fmin(wall_limit, clock_wall_seconds() + wall_grace);
        if (clock_cpu_seconds() < cpu_limit && clock_wall_seconds() < wall_limit) continue;
        fprintf(stderr, "Stopped %s, while setting up. Run the same command again%s.\n",
                *options->stop ? "by a signal" : "at the time limit",
                *options->stop ? "" : " with a longer limit");
        _exit(ERROR_STOPPED);
    }
    return NULL;
}

/* Without a thread, set-up is just not interrupted. */
void watchdog_start(Watchdog *watchdog, const EvolutionOptions *options) {
    watchdog->options = options;
    watchdog->running = true;
    if (pthread_create(&watchdog->thread, NULL, watch, watchdog) != 0) watchdog->running = false;
}

void watchdog_stop(Watchdog *watchdog) {
    if (atomic_exchange(&watchdog->running, false)) pthread_join(watchdog->thread, NULL);
}
