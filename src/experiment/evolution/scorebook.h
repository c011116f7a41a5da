/* The scores of generations under way. A stop saves them, and the next start uses them in place of
 * trials, so a run makes headway even if no allocation is long enough for a whole generation. */
#pragma once

#include "base/score.h"

typedef struct {
    int islands;
    Buffer *noted; /* for each island, encoded */
    int *counts;
    Buffer saved; /* Scores, sorted */
} Scorebook;

/* `saved` is what scorebook_write gave; it may be empty, or out of date. */
Scorebook scorebook_open(int islands, Bytes saved);
void scorebook_free(Scorebook *book);

/* The saved score for this job, if there is one. */
bool scorebook_recall(const Scorebook *book, const Job *job, Score *score);

void scorebook_note(Scorebook *book, const Score *score);
void scorebook_clear(Scorebook *book, int island);
void scorebook_write(const Scorebook *book, Buffer *out);
