#include "search/population.h"

#include <limits.h>
#include <stdlib.h>

Candidate *population_add(Population *population) {
    int count = population->count++;
    if ((count & (count - 1)) == 0) /* at each power of two */
        population->items = memory_resize(population->items, 2 * count + 1, sizeof(Candidate));
    population->items[count] = (Candidate){.newcomer = true};
    return &population->items[count];
}

void population_free(Population *population) {
    for (int i = 0; i < population->count; i++) buffer_free(&population->items[i].genome);
    free(population->items);
    *population = (Population){0};
}

void population_copy(Population *to, const Population *from) {
    for (int i = 0; i < from->count; i++) {
        Candidate *copy = population_add(to);
        *copy = from->items[i];
        copy->genome = (Buffer){0};
        buffer_append(&copy->genome, from->items[i].genome.data, from->items[i].genome.size);
        copy->individual.genome = buffer_bytes(&copy->genome);
    }
}

static int best_first(const void *a, const void *b) {
    const Candidate *x = *(const Candidate *const *)a, *y = *(const Candidate *const *)b;
    if (fitness_of(x) != fitness_of(y)) return fitness_of(x) > fitness_of(y) ? -1 : 1;
    return (x->individual.id > y->individual.id) - (x->individual.id < y->individual.id);
}

void population_rank(const Population *population, Ranking *ranking) {
    Candidate **ranked = NEW(Candidate *, population->count);
    int count = 0;
    for (int i = 0; i < population->count; i++)
        if (population->items[i].individual.score.status == STATUS_OK)
            ranked[count++] = &population->items[i];
    qsort(ranked, (size_t)count, sizeof(Candidate *), best_first);
    /* A plugin can return a negative fitness without having said that it would. */
    bool by_rank = ranking->task->signed_fitness || (count && fitness_of(ranked[count - 1]) < 0);
    for (int i = 0; i < count; i++)
        ranked[i]->merit = by_rank ? (double)(count - i) / count : fitness_of(ranked[i]);
    ranking->ranked = ranked;
    ranking->count = count;
}

void population_keep_chosen(Population *population, const Ranking *ranking) {
    Population kept = {0};
    for (int i = 0; i < ranking->count; i++) {
        Candidate *candidate = ranking->ranked[i];
        if (!candidate->chosen) continue;
        candidate->newcomer = false;
        *population_add(&kept) = *candidate;
        candidate->genome = (Buffer){0};
    }
    population_free(population);
    *population = kept;
}

void population_encode(const Population *population, int count, int objectives, Buffer *out) {
    if (count > population->count) count = population->count;
    buffer_put_integer(out, (uint64_t)count);
    for (int i = 0; i < count; i++) {
        const Candidate *candidate = &population->items[i];
        const Individual *individual = &candidate->individual;
        buffer_put_integer(out, (uint64_t)individual->id);
        buffer_put_integer(out, (uint64_t)individual->score.sizes[0]);
        buffer_put_double(out, individual->score.fitness);
        for (int k = 0; k < MAX_TRAITS; k++) buffer_put_double(out, individual->score.traits[k]);
        buffer_put_integer(out, (uint64_t)candidate->niche.number);
        buffer_put_integer(out, (uint64_t)candidate->niche.family);
        buffer_put_integer(out, (uint64_t)candidate->niche.founded);
        buffer_put_integer(out, (uint64_t)candidate->niche.improved);
        buffer_put_double(out, candidate->niche.record);
        buffer_put_bytes(out, individual->genome);
        if (objectives) buffer_put_double(out, individual->score.violation);
        for (int k = 0; k < objectives; k++)
            buffer_put_double(out, individual->score.objectives[k]);
    }
}

static Candidate read_candidate(Reader *reader, int objectives) {
    enum { LARGEST = INT_MAX / 2 };
    Candidate candidate = {.newcomer = true};
    Individual *individual = &candidate.individual;
    individual->id = (int64_t)reader_integer(reader);
    individual->score.sizes[0] = reader_count(reader, LARGEST);
    individual->score.fitness = reader_double(reader);
    for (int k = 0; k < MAX_TRAITS; k++) individual->score.traits[k] = reader_double(reader);
    candidate.niche.number = reader_count(reader, LARGEST);
    candidate.niche.family = reader_count(reader, LARGEST);
    candidate.niche.founded = reader_count(reader, LARGEST);
    candidate.niche.improved = reader_count(reader, LARGEST);
    candidate.niche.record = reader_double(reader);
    individual->genome = reader_bytes(reader);
    Score *score = &individual->score;
    if (objectives) score->violation = reader_double(reader);
    for (int k = 0; k < objectives; k++) {
        score->objectives[k] = reader_double(reader);
        reader->failed |= !isfinite(score->objectives[k]);
    }
    reader->failed |= !isfinite(score->fitness) || isnan(score->violation);
    return candidate;
}

bool population_decode(Population *population, Reader *reader, const GenomeKind *kind,
                       int objectives, Error *error) {
    int known = population->count;
    for (int left = reader_count(reader, INT_MAX); left > 0 && !reader->failed; left--) {
        Candidate read = read_candidate(reader, objectives);
        bool present = false;
        for (int i = 0; i < known; i++)
            present = present || population->items[i].individual.id == read.individual.id;
        if (reader->failed || present) continue;
        TRY(kind->check(kind->context, read.individual.genome, error));
        buffer_append(&read.genome, read.individual.genome.data, read.individual.genome.size);
        read.individual.genome = buffer_bytes(&read.genome);
        *population_add(population) = read;
    }
    return !reader->failed || BAD_INPUT(error, "the saved population is damaged");
}
