/* Following, in water and on land: the distance made good toward the light, over the time taken.
 * The closest approach and the end count half each, so that swinging past earns little. Arriving
 * ends the trial, so that a faster arrival scores more. */
#include "bestiary/creature_task.h"

#define ARRIVAL 1.0 /* m from the centre of mass */

typedef struct {
    double first, closest; /* distances to the light */
} Approach;

static double distance_to_light(BestiaryTrial *trial) {
    return bestiary_distance(bestiary_creature(trial)->centre, bestiary_creature(trial)->light);
}

static void start(BestiaryTrial *trial, void *state) {
    *(Approach *)state = (Approach){distance_to_light(trial), distance_to_light(trial)};
}

static void tick(BestiaryTrial *trial, void *state) {
    Approach *approach = state;
    approach->closest = fmin(approach->closest, distance_to_light(trial));
    if (approach->closest < ARRIVAL) bestiary_finish(trial);
}

static double fitness(BestiaryTrial *trial, void *state) {
    const Approach *approach = state;
    double time = bestiary_creature(trial)->time;
    bestiary_measure(trial, 0, approach->closest);
    bestiary_measure(trial, 1, approach->closest < ARRIVAL);
    double made_good = approach->first - (approach->closest + distance_to_light(trial)) / 2;
    return made_good > 0 ? made_good / time : 0;
}

static const char *const measures[] = {"closest [m]", "arrived", NULL};

#define FOLLOW_TASK(name_, help_, medium_)                                               \
    {                                                                                    \
        .info = {BESTIARY_INTERFACE_VERSION, name_, help_, "m/s", NULL, measures},       \
        .medium = (medium_), .flags = BESTIARY_USES_LIGHT | BESTIARY_STOPS_EARLY,        \
        .state_size = sizeof(Approach), .start = start, .tick = tick, .fitness = fitness \
    }

const BestiaryCreatureTask follow_water_task =
    FOLLOW_TASK("follow-water", "swim to a light", BESTIARY_WATER);
const BestiaryCreatureTask follow_land_task =
    FOLLOW_TASK("follow-land", "walk to a light", BESTIARY_LAND);
