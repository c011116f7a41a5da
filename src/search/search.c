/* The rounds of a generation: breed, score, then confirm would-be survivors until none is left
 * unconfirmed. */
#include "search/search.h"

#include <limits.h>
#include <stdlib.h>

#include "base/numbers.h"
#include "search/breeding.h"
#include "search/population.h"

enum { STATE_VERSION = 1, CONFIRMATION_COST = 4 };

struct Search {
    SearchOptions options;
    const Task *task;
    const Method *method;
    int run, island;
    int generation; /* the one being scored, or the next */
    int niches_made;

    Population pool; /* the survivors, best first, then this generation's births */
    int first_born;  /* index in the pool */
    Population starters;

    Job *round; /* NULL between generations */
    int round_size, asked, awaited;
    Effort effort;
    bool *awaiting; /* for each birth */

    Generation report;
    Arena report_arena;
    Buffer state;
};

int survivor_count(const SearchOptions *options) {
    return (int)clamp(round(options->population * options->survival), 1, options->population - 1);
}

Search *search_create(const SearchOptions *options, const Task *task, int run, int island) {
    static const Method *const methods[] = {[METHOD_GA] = &classic_method,
                                            [METHOD_SPECIES] = &species_method,
                                            [METHOD_MAP_ELITES] = &elites_method,
                                            [METHOD_RANDOM] = &random_method};
    Search *search = NEW(Search, 1);
    *search = (Search){.options = *options,
                       .task = task,
                       .method = methods[options->method],
                       .run = run,
                       .island = island,
                       .awaiting = NEW(bool, options->population)};
    if (task->untuned.data) search_start_from(search, task->untuned);
    return search;
}

void search_free(Search *search) {
    if (!search) return;
    population_free(&search->pool);
    population_free(&search->starters);
    free(search->round);
    free(search->awaiting);
    arena_free(&search->report_arena);
    buffer_free(&search->state);
    free(search);
}

void search_start_from(Search *search, Bytes genome) {
    buffer_append(&population_add(&search->starters)->genome, genome.data, genome.size);
}

int search_generations_done(const Search *search) {
    return search->generation;
}

bool search_finished(const Search *search) {
    return search->generation >= search->options.generations;
}

/* The caller frees `ranked`. */
static Ranking rank_pool(Search *search) {
    Ranking ranking = {.options = &search->options,
                       .task = search->task,
                       .generation = search->generation,
                       .niches_made = &search->niches_made};
    population_rank(&search->pool, &ranking);
    return ranking;
}

static int birth_count(const Search *search) {
    const SearchOptions *options = &search->options;
    return options->population - (search->generation ? survivor_count(options) : 0);
}

/* Ids have no gaps: generation 0 of every island, then generation 1 of every island, and so on. */
static int64_t first_id(const Search *search) {
    int64_t islands = search->options.islands > 1 ? search->options.islands : 1;
    int64_t births = birth_count(search), before = search->island * births;
    if (search->generation > 0)
        before += islands * (search->options.population + (search->generation - 1) * births);
    return before + 1;
}

static void add_job(Search *search, int birth, double cost) {
    const Individual *individual = &search->pool.items[search->first_born + birth].individual;
    search->round[search->round_size++] = (Job){.run = search->run,
                                                .island = search->island,
                                                .id = individual->id,
                                                .effort = search->effort,
                                                .genome = individual->genome,
                                                .trial_seed = individual->trial_seed,
                                                .stop_below = individual->stop_below,
                                                .cost = cost};
    search->awaiting[birth] = true;
    search->awaited++;
}

static int dearest_first(const void *a, const void *b) {
    const Job *x = a, *y = b;
    if (x->cost != y->cost) return x->cost > y->cost ? -1 : 1;
    return (x->id > y->id) - (x->id < y->id);
}

static double give_birth(Search *search, const Breeder *breeder, int birth, Candidate *child) {
    const Task *task = search->task;
    uint64_t id = (uint64_t)(first_id(search) + birth), generation = (uint64_t)search->generation;
    Random trial = random_stream(task->seed, "trial", generation, task->shared_trials ? 0 : id);
    child->individual = (Individual){.id = (int64_t)id,
                                     .generation = search->generation,
                                     .island = search->island,
                                     .trial_seed = random_seed(&trial)};
    if (search->generation == 0 && birth < search->starters.count) {
        const Buffer *genome = &search->starters.items[birth].genome;
        buffer_append(&child->genome, genome->data, genome->size);
        child->individual.genome = buffer_bytes(&child->genome);
        child->individual.origin = ORIGIN_SEED;
        return 1;
    }
    Random random = random_stream(task->seed, "breed", generation, id);
    return breeder_make_child(breeder, &random, child);
}

static void begin_generation(Search *search) {
    int births = birth_count(search);
    search->first_born = search->pool.count;
    Population survivors = {.count = search->pool.count};
    for (int i = 0; i < births; i++) population_add(&search->pool);
    survivors.items = search->pool.items;

    Ranking ranking = {
        .options = &search->options, .task = search->task, .generation = search->generation};
    population_rank(&survivors, &ranking);
    Breeder breeder = breeder_open(search->method, &ranking);
    search->round = NEW(Job, births);
    search->round_size = search->asked = 0;
    search->effort = EFFORT_PLAIN;
    for (int i = 0; i < births; i++)
        add_job(search, i,
                give_birth(search, &breeder, i, &search->pool.items[search->first_born + i]));
    qsort(search->round, (size_t)births, sizeof(Job), dearest_first);
    breeder_close(&breeder);
    free(ranking.ranked);
}

bool search_ask(Search *search, Job *job) {
    if (search_finished(search)) return false;
    if (!search->round) begin_generation(search);
    if (search->asked == search->round_size) return false;
    *job = search->round[search->asked++];
    return true;
}

static void begin_confirmation(Search *search, const Ranking *ranking) {
    search->round_size = search->asked = 0;
    search->effort = EFFORT_CONFIRM;
    for (int i = 0; i < ranking->count; i++) {
        const Candidate *candidate = ranking->ranked[i];
        /* The best only rises, so one who is let off can never become champion. */
        if (candidate->merit < search->options.confirm_above * ranking->ranked[0]->merit) break;
        if (candidate->chosen && candidate->newcomer && !candidate->individual.confirmed)
            add_job(search, (int)(candidate - search->pool.items) - search->first_born,
                    CONFIRMATION_COST * (1 + candidate->individual.score.parts));
    }
    qsort(search->round, (size_t)search->round_size, sizeof(Job), dearest_first);
}

static void report_births(Search *search) {
    int births = search->pool.count - search->first_born, viable = 0;
    Individual *born = ARENA_NEW(&search->report_arena, Individual, births);
    double *fitnesses = ARENA_NEW(&search->report_arena, double, births);
    Generation *report = &search->report;
    for (int i = 0; i < births; i++) {
        born[i] = search->pool.items[search->first_born + i].individual;
        born[i].genome.data =
            arena_copy(&search->report_arena, born[i].genome.data, born[i].genome.size);
        const Score *score = &born[i].score;
        if (!status_is_void(score->status)) fitnesses[viable++] = score->fitness;
        report->evaluations += 1 + born[i].confirmed;
        report->steps += score->steps;
        report->simulated_seconds += score->simulated_seconds;
        report->cpu_seconds += score->cpu_seconds;
    }
    report->born = born;
    report->born_count = births;
    report->median = numbers_quantile(fitnesses, viable, 0.5);
}

static void report_members(Search *search) {
    Member *members = ARENA_NEW(&search->report_arena, Member, search->pool.count);
    for (int i = 0; i < search->pool.count; i++) {
        const Candidate *candidate = &search->pool.items[i];
        members[i] = (Member){.id = candidate->individual.id,
                              .fitness = fitness_of(candidate),
                              .niche = candidate->niche.number};
        if (search->method->label) search->method->label(search->task, candidate, &members[i]);
    }
    search->report.members = members;
    search->report.member_count = search->pool.count;
    if (search->pool.count == 0) return;
    search->report.best_id = members[0].id;
    search->report.best = members[0].fitness;
}

static void keep_survivors(Search *search, const Ranking *ranking) {
    population_keep_chosen(&search->pool, ranking);
    if (!search->method->settle) return;
    Ranking survivors = rank_pool(search);
    search->method->settle(&survivors);
    free(survivors.ranked);
}

static void end_generation(Search *search, const Ranking *ranking) {
    arena_free(&search->report_arena);
    search->report = (Generation){.number = search->generation, .island = search->island};
    report_births(search);
    keep_survivors(search, ranking);
    report_members(search);
    free(search->round);
    search->round = NULL;
    search->generation++;

    buffer_truncate(&search->state, 0);
    buffer_put_integer(&search->state, STATE_VERSION);
    buffer_put_integer(&search->state, (uint64_t)search->generation);
    buffer_put_integer(&search->state, (uint64_t)search->niches_made);
    population_encode(&search->pool, search->pool.count, &search->state);
    search->report.state = buffer_bytes(&search->state);
}

/* False if nobody was waiting for this score. */
static bool take_score(Search *search, const Score *score) {
    int64_t birth = score->id - first_id(search);
    if (!search->round || score->effort != search->effort || birth < 0 ||
        birth >= birth_count(search) || !search->awaiting[birth])
        return false;
    search->awaiting[birth] = false;
    search->awaited--;
    Individual *individual = &search->pool.items[search->first_born + birth].individual;
    individual->confirmed = score->effort == EFFORT_CONFIRM;
    if (individual->confirmed)
        score_confirm(&individual->score, score, search->task->confirm_rule);
    else
        individual->score = *score;
    return true;
}

const Generation *search_tell(Search *search, const Score *score) {
    if (!take_score(search, score) || search->awaited) return NULL;
    Ranking ranking = rank_pool(search);
    if (search->effort == EFFORT_PLAIN && search->method->classify)
        search->method->classify(&ranking);
    search->method->choose(&ranking);
    if (search->options.confirm) begin_confirmation(search, &ranking);
    if (!search->awaited) end_generation(search, &ranking);
    free(ranking.ranked);
    return search->awaited ? NULL : &search->report;
}

bool search_restore(Search *search, Bytes state, Error *error) {
    Reader reader = {.rest = state};
    if (reader_integer(&reader) != STATE_VERSION)
        return BAD_INPUT(error, "the saved search is damaged, or from a newer release");
    search->generation = reader_count(&reader, INT_MAX / 2);
    search->niches_made = reader_count(&reader, INT_MAX / 2);
    TRY(population_decode(&search->pool, &reader, &search->task->genomes, error));
    for (int i = 0; i < search->pool.count; i++) search->pool.items[i].newcomer = false;
    return true;
}

void search_emigrants(const Search *search, int count, Buffer *packet) {
    population_encode(&search->pool, count, packet);
}

bool search_immigrate(Search *search, Bytes packet, Error *error) {
    TRY(population_decode(&search->pool, &(Reader){.rest = packet}, &search->task->genomes, error));
    Ranking ranking = rank_pool(search);
    if (search->method->classify) search->method->classify(&ranking);
    search->method->choose(&ranking);
    keep_survivors(search, &ranking);
    free(ranking.ranked);
    return true;
}
