#include "experiment/evolution/scorebook.h"

#include <stdlib.h>

#include "base/memory.h"

static int compare_scores(const void *a, const void *b) {
    const Score *first = a, *second = b;
    if (first->id != second->id) return first->id < second->id ? -1 : 1;
    return (int)first->effort - (int)second->effort;
}

Scorebook scorebook_open(int islands, Bytes saved) {
    Scorebook book = {
        .islands = islands, .noted = NEW(Buffer, islands), .counts = NEW(int, islands)};
    for (Reader reader = {.rest = saved}; reader.rest.size;) {
        const Score score = score_decode(&reader);
        if (reader.failed) break;
        buffer_append(&book.saved, &score, sizeof score);
    }
    if (book.saved.size)
        qsort(book.saved.data, book.saved.size / sizeof(Score), sizeof(Score), compare_scores);
    return book;
}

void scorebook_free(Scorebook *book) {
    for (int i = 0; i < book->islands; i++) buffer_free(&book->noted[i]);
    free(book->noted);
    free(book->counts);
    buffer_free(&book->saved);
    *book = (Scorebook){0};
}

bool scorebook_recall(const Scorebook *book, const Job *job, Score *score) {
    if (!book->saved.size) return false;
    const Score wanted = score_for(job);
    const Score *found = bsearch(&wanted, book->saved.data, book->saved.size / sizeof(Score),
                                 sizeof(Score), compare_scores);
    if (!found) return false;
    *score = *found;
    score->run = job->run;
    score->island = job->island;
    return true;
}

void scorebook_note(Scorebook *book, const Score *score) {
    score_encode(score, &book->noted[score->island]);
    book->counts[score->island]++;
}

void scorebook_clear(Scorebook *book, int island) {
    buffer_truncate(&book->noted[island], 0);
    book->counts[island] = 0;
}

void scorebook_write(const Scorebook *book, Buffer *out) {
    for (int i = 0; i < book->islands; i++)
        buffer_append(out, buffer_text(&book->noted[i]), book->noted[i].size);
}
