#include "experiment/evolution/score_log.h"

#include <stdlib.h>

#include "base/memory.h"

static int compare_scores(const void *a, const void *b) {
    const Score *first = a, *second = b;
    if (first->id != second->id) return first->id < second->id ? -1 : 1;
    return (int)first->effort - (int)second->effort;
}

void score_log_add_saved(ScoreLog *scores, Bytes saved) {
    for (Reader reader = {.rest = saved}; reader.rest.size;) {
        const Score score = score_decode(&reader);
        if (reader.failed) break;
        buffer_append(&scores->saved, &score, sizeof score);
    }
    if (saved.size && scores->saved.size)
        qsort(scores->saved.data, scores->saved.size / sizeof(Score), sizeof(Score),
              compare_scores);
}

ScoreLog score_log_open(int islands, Bytes saved) {
    ScoreLog scores = {
        .islands = islands, .noted = NEW(Buffer, islands), .counts = NEW(int, islands)};
    score_log_add_saved(&scores, saved);
    return scores;
}

void score_log_free(ScoreLog *scores) {
    for (int i = 0; i < scores->islands; i++) buffer_free(&scores->noted[i]);
    free(scores->noted);
    free(scores->counts);
    buffer_free(&scores->saved);
    *scores = (ScoreLog){0};
}

bool score_log_recall(const ScoreLog *scores, const Job *job, Score *score) {
    if (!scores->saved.size) return false;
    const Score wanted = score_for(job);
    const Score *found = bsearch(&wanted, scores->saved.data, scores->saved.size / sizeof(Score),
                                 sizeof(Score), compare_scores);
    if (!found) return false;
    *score = *found;
    score->run = job->run;
    score->island = job->island;
    return true;
}

void score_log_note(ScoreLog *scores, const Score *score) {
    score_encode(score, &scores->noted[score->island]);
    scores->counts[score->island]++;
}

void score_log_clear(ScoreLog *scores, int island) {
    buffer_truncate(&scores->noted[island], 0);
    scores->counts[island] = 0;
}

void score_log_write(const ScoreLog *scores, Buffer *out) {
    for (int i = 0; i < scores->islands; i++)
        buffer_append(out, buffer_text(&scores->noted[i]), scores->noted[i].size);
}
