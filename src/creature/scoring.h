/* The trials that make up a score, and how they add up. */
#pragma once

#include "creature/life.h"

/* A score is the mean of a round of trials. A confirmation on land, or on random lights, has
 * several rounds and keeps the lowest. */
int scoring_trial_count(const CreatureModel *model, Effort effort);
Conditions scoring_conditions(const CreatureModel *model, const Job *job, int round, int index);

/* Light number `index` of `count`, spread evenly in all directions that the medium has. The stream
 * turns the whole set. */
Vec3 spread_light(BestiaryMedium medium, Random random, int index, int count, double distance);

/* Fills in all of a score but the job's own fields and the CPU time. */
void scoring_run(const CreatureModel *model, const Job *job, int amputated, Score *score);

/* The dimensions of a map of elites. */
enum { CREATURE_TRAIT_COUNT = 2 };
extern const Trait creature_traits[CREATURE_TRAIT_COUNT];
