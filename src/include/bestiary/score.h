/* Scoring a creature, a flock or a crowd inside a host program. */
#ifndef BESTIARY_SCORE_H
#define BESTIARY_SCORE_H

#include "library.h"

/* Zeroed, or a NULL pointer to it, repeats the trials that the search gave the subject. */
typedef struct {
    const char *const *settings; /* "KEY=VALUE", as for --set; ends with NULL */
    const char *plugin;          /* as for --plugin */
    bool plain;                  /* without confirmation or early stop */
    const uint64_t *trial_seed;  /* another seed for the trials, or NULL */
} BestiaryScoreOptions;

/* The JSON that `bestiary score --json` prints, for bestiary_free. NULL on failure. */
BESTIARY_EXPORT char *bestiary_score(const char *subject, const BestiaryScoreOptions *options,
                                     BestiaryError *error);

#endif
