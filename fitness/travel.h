/* Speed away from the start, as swimming and walking score it. The last third counts once more by
 * itself, so that circling and a single push both lose to steady travel. */
#pragma once

#include "bestiary/creature_task.h"

static inline double travel_speed(BestiaryTrial *trial,
                                  double (*distance)(BestiaryVector, BestiaryVector)) {
    const BestiaryCreatureState *creature = bestiary_creature(trial);
    if (creature->time == 0) return 0;
    double final_phase = creature->time / 3;
    BestiaryVector before = bestiary_centre_at(trial, creature->time - final_phase);
    double whole = distance(creature->start, creature->centre);
    double final = whole - distance(creature->start, before);
    bestiary_measure(trial, 0, whole);
    bestiary_measure(trial, 1, whole / creature->time);
    return fmax(0, (whole / creature->time + final / final_phase) / 2);
}

static const char *const travel_measures[] = {"distance [m]", "speed [m/s]", NULL};
