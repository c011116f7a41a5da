/* The scores of generations under way. A stop saves them, and the next start uses them in place of
 * trials, so a run makes headway even if no allocation is long enough for a whole generation. */
#pragma once

#include "base/score.h"

typedef struct {
    int islands;
    Buffer *noted; /* for each island, encoded */
    int *counts;
    Buffer saved; /* Scores, sorted */
} ScoreLog;

/* `saved` is what score_log_write gave; it may be empty, or out of date. */
ScoreLog score_log_open(int islands, Bytes saved);
void score_log_free(ScoreLog *scores);

/* Adds encoded scores to those that can be recalled. */
void score_log_add_saved(ScoreLog *scores, Bytes saved);

/* The saved score for this job, if there is one. */
bool score_log_recall(const ScoreLog *scores, const Job *job, Score *score);

void score_log_note(ScoreLog *scores, const Score *score);
void score_log_clear(ScoreLog *scores, int island);
void score_log_write(const ScoreLog *scores, Buffer *out);
