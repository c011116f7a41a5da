/* A flock plugin that goes wrong, in a chosen way, for a share of the individuals. */
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <bestiary/flock_task.h>

enum { FAULT, SHARE };
enum { NONE, CRASH, HANG, NOT_A_NUMBER, EXIT, PRINT };

static const BestiarySetting settings[] = {
    {"fault", "", NONE, NONE, PRINT, "0 none, 1 crash, 2 hang, 3 NaN, 4 exit, 5 print"},
    {"share", "", 0.2, 0, 1, "of the trials"},
    {0},
};

static double fitness(const BestiaryFlock *flock, double *measures) {
    const double x = flock->agents[0].position.x, lot = fmod(fabs(x) * 1000, 1);
    measures[0] = lot;
    switch (lot < flock->settings[SHARE] ? (int)flock->settings[FAULT] : NONE) {
    case CRASH: raise(SIGSEGV); break;
    case HANG:
        for (;;) pause();
    case NOT_A_NUMBER: return NAN;
    case EXIT: exit(0);
    case PRINT: puts("chatter from the plugin"); break;
    default: break;
    }
    return x;
}

BESTIARY_EXPORT const BestiaryFlockTask bestiary_flock_task = {
    .info = {.version = BESTIARY_INTERFACE_VERSION,
             .name = "faulty",
             .help = "goes wrong on purpose",
             .unit = "m",
             .settings = settings,
             .measures = (const char *const[]){"lot", NULL}},
    .fitness = fitness,
};
