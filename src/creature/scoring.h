/* Running a job's trials, stopping the hopeless ones, and adding them up to a score. */
#pragma once

#include "creature/creature.h"

/* A score is the mean of a round of trials, or the lowest of several rounds. Fills in all of it but
 * the CPU time. `amputated` is as in creature_grow. `details`, unless NULL, gets the
 * `engine`, and for an overlap the `overlapping_parts` and the `cause` in words. */
void scoring_run(const CreatureModel *model, const Job *job, int amputated, Score *score,
                 json_t *details);
