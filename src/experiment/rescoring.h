/* Running a subject's trials again, for `bestiary score` and for host programs. */
#pragma once

#include "experiment/subject.h"

typedef struct {
    const Subject *subject;
    Score score;
    bool confirmed;
    bool repeated;   /* under the very conditions that gave the stored fitness */
    json_t *details; /* the task's own keys; the caller releases it */
} Rescoring;

/* As the search did, unless `plain` asks for only the trial that is played, or `trial_seed` is not
 * NULL. */
Rescoring rescore(const Subject *subject, bool plain, const uint64_t *trial_seed);

json_t *rescoring_json(const Rescoring *result);

/* Fails if the task itself is at fault. */
bool rescoring_check(const Rescoring *result, Error *error);
