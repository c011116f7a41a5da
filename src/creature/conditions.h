/* Which trials make up a score: how many, at what step, with which heading and light. */
#pragma once

#include "creature/trial.h"

/* A round is a set of trials whose mean is taken: one for each light, or else just one. */
int conditions_per_round(const CreatureModel *model, Effort effort);

/* A plain score has the one round 0. A confirmation may have more, at ever finer steps. Gives the
 * number of the round after this one, or 0 after the last. */
int conditions_next_round(const CreatureModel *model, Effort effort, int round);

const Engine *conditions_engine(const CreatureModel *model, Effort effort);
Conditions conditions_for(const CreatureModel *model, const Job *job, int round, int index);

/* Light number `index` of `count`, spread evenly in all directions that the medium has. The stream
 * turns the whole set. */
Vec3 spread_light(BestiaryMedium medium, Random random, int index, int count, double distance);
