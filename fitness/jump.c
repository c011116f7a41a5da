/* Jumping: the greatest height of the body's lowest point. */
#include "bestiary/creature_task.h"

typedef struct {
    double height;
    int ticks, ticks_aloft;
} Jump;

static void tick(BestiaryTrial *trial, void *state) {
    Jump *jump = state;
    double lowest = bestiary_creature(trial)->lowest;
    jump->height = fmax(jump->height, lowest);
    jump->ticks++;
    jump->ticks_aloft += lowest > 0;
    bestiary_measure(trial, 0, (double)jump->ticks_aloft / jump->ticks);
}

static double fitness(BestiaryTrial *trial, void *state) {
    (void)trial;
    return ((const Jump *)state)->height;
}

const BestiaryCreatureTask jump_task = {
    .info = {.version = BESTIARY_INTERFACE_VERSION,
             .name = "jump",
             .help = "lift the whole body off the ground",
             .unit = "m",
             .measures = (const char *const[]){"airborne", NULL}},
    .medium = BESTIARY_LAND,
    .state_size = sizeof(Jump),
    .tick = tick,
    .fitness = fitness,
};
