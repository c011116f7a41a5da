/* Walking: speed along the ground. The body settles first, so falling over earns nothing. */
#include "travel.h"

static double fitness(BestiaryTrial *trial, void *state) {
    (void)state;
    return travel_speed(trial, bestiary_ground_distance);
}

const BestiaryCreatureTask walk_task = {
    .info = {.version = BESTIARY_INTERFACE_VERSION,
             .name = "walk",
             .help = "travel over the ground",
             .unit = "m/s",
             .measures = travel_measures},
    .medium = BESTIARY_LAND,
    .flags = BESTIARY_STOPS_EARLY,
    .fitness = fitness,
};
