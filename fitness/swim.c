/* Swimming: speed of the centre of mass away from its start, in any direction. */
#include "travel.h"

static double fitness(BestiaryTrial *trial, void *state) {
    (void)state;
    return travel_speed(trial, bestiary_distance);
}

const BestiaryCreatureTask swim_task = {
    .info = {.version = BESTIARY_INTERFACE_VERSION,
             .name = "swim",
             .help = "swim away from the start",
             .unit = "m/s",
             .measures = travel_measures},
    .medium = BESTIARY_WATER,
    .flags = BESTIARY_STOPS_EARLY,
    .fitness = fitness,
};
