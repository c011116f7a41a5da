#include "search/islands.h"

#include <limits.h>
#include <stdlib.h>

/* Migrants on their way to the next island. */
typedef struct Migration {
    struct Migration *next;
    int generation; /* the first that the migrants may be parents of */
    Buffer migrants;
} Migration;

typedef struct {
    Search *search;
    /* Oldest first. One stays until the next island has completed its generation, so that it is in
     * this island's saved state for as long as a resumed run could need it. */
    Migration *sent;
    int welcomed; /* the latest generation that has had its migrants */
    bool listed;  /* among those that may have a job */
} Island;

struct Islands {
    const SearchOptions *options;
    Island *all;
    int count;
    int *to_ask, to_ask_count;
    int jobs_out;
    int afforded; /* the latest generation that is known to be within the budget */
    Generation generation;
    Buffer state;
    Error error;
};

static void list_for_asking(Islands *islands, int index) {
    if (islands->all[index].listed) return;
    islands->all[index].listed = true;
    islands->to_ask[islands->to_ask_count++] = index;
}

Islands *islands_create(const SearchOptions *options, const Task *task, int run) {
    const int count = options->islands;
    Islands *islands = NEW(Islands, 1);
    *islands = (Islands){
        .options = options, .all = NEW(Island, count), .count = count, .to_ask = NEW(int, count)};
    for (int i = count - 1; i >= 0; i--) {
        islands->all[i].search = search_create(options, task, run, i);
        list_for_asking(islands, i);
    }
    return islands;
}

static void forget_migrations_before(Island *island, int generation) {
    while (island->sent && island->sent->generation < generation) {
        Migration *oldest = island->sent;
        island->sent = oldest->next;
        buffer_free(&oldest->migrants);
        free(oldest);
    }
}

void islands_free(Islands *islands) {
    if (!islands) return;
    for (int i = 0; i < islands->count; i++) {
        search_free(islands->all[i].search);
        forget_migrations_before(&islands->all[i], INT_MAX);
    }
    buffer_free(&islands->state);
    free(islands->all);
    free(islands->to_ask);
    free(islands);
}

static Buffer *add_migration(Island *island, int generation) {
    Migration **end = &island->sent;
    while (*end) end = &(*end)->next;
    *end = NEW(Migration, 1);
    (*end)->generation = generation;
    return &(*end)->migrants;
}

void islands_start_from(Islands *islands, int island, Bytes genome) {
    search_start_from(islands->all[island].search, genome);
}

bool islands_restore(Islands *islands, int index, Bytes state, Error *error) {
    Island *island = &islands->all[index];
    Reader reader = {.rest = state};
    const Bytes search_state = reader_bytes(&reader);
    while (reader.rest.size && !reader.failed) {
        Buffer *migrants = add_migration(island, reader_count(&reader, INT_MAX - 1));
        const Bytes saved = reader_bytes(&reader);
        buffer_append(migrants, saved.data, saved.size);
    }
    if (reader.failed) return BAD_INPUT(error, "the saved state of island %d is damaged", index);
    return search_restore(island->search, search_state, error);
}

void islands_recall_evaluations(Islands *islands, int island, int64_t evaluations) {
    search_recall_evaluations(islands->all[island].search, evaluations);
}

static bool migrates_before(const Islands *islands, int generation) {
    const MigrationOptions *migration = &islands->options->migration;
    return islands->count > 1 && migration->count > 0 && generation > 0 &&
           generation % migration->interval == 0;
}

/* The budget is for all islands together, and ends them all with the same generation. So the first
 * to begin a generation waits until the earlier ones cannot have used the budget up. That holds it
 * back only near the end. */
static bool is_within_budget(const Islands *islands, int generation) {
    enum { MOST_PER_BIRTH = 3 }; /* evaluations, with every round of confirmation */
    const SearchOptions *options = islands->options;
    if (!options->evaluations || generation == 0) return true;
    int64_t most = 0;
    for (int i = 0; i < islands->count; i++) {
        const Search *search = islands->all[i].search;
        const int64_t behind = generation - search_generations_done(search);
        if (behind < 0) return true;
        most += search_evaluations(search) + behind * MOST_PER_BIRTH * options->population;
    }
    return most < options->evaluations;
}

static bool has_budget(Islands *islands, Island *island) {
    const int generation = search_generations_done(island->search);
    if (generation > islands->afforded && is_within_budget(islands, generation))
        islands->afforded = generation;
    return generation <= islands->afforded;
}

/* False while the island waits for migrants. */
static bool welcome_migrants(Islands *islands, int index) {
    Island *island = &islands->all[index];
    const int generation = search_generations_done(island->search);
    if (island->welcomed == generation || !migrates_before(islands, generation)) return true;
    const Migration *batch = islands->all[(index + islands->count - 1) % islands->count].sent;
    while (batch && batch->generation != generation) batch = batch->next;
    if (!batch) return false;
    TRY(search_immigrate(island->search, buffer_bytes(&batch->migrants), &islands->error));
    island->welcomed = generation;
    return true;
}

bool islands_ask(Islands *islands, Job *job) {
    for (; islands->to_ask_count; islands->to_ask_count--) {
        const int index = islands->to_ask[islands->to_ask_count - 1];
        Island *island = &islands->all[index];
        if (!search_finished(island->search) && has_budget(islands, island) &&
            welcome_migrants(islands, index) && search_ask(island->search, job)) {
            islands->jobs_out++;
            return true;
        }
        island->listed = false;
    }
    return false;
}

static Bytes save_state(Islands *islands, const Island *island, Bytes search_state) {
    Buffer *state = &islands->state;
    buffer_truncate(state, 0);
    buffer_put_bytes(state, search_state);
    for (const Migration *batch = island->sent; batch; batch = batch->next) {
        buffer_put_integer(state, batch->generation);
        buffer_put_bytes(state, buffer_bytes(&batch->migrants));
    }
    return buffer_bytes(state);
}

const Generation *islands_tell(Islands *islands, const Score *score) {
    Island *island = &islands->all[score->island];
    const Generation *done = search_tell(island->search, score);
    islands->jobs_out--;
    list_for_asking(islands, score->island);
    if (!done) return NULL;

    const int next_island = (score->island + 1) % islands->count;
    forget_migrations_before(island, search_generations_done(islands->all[next_island].search));
    if (migrates_before(islands, done->number + 1)) {
        search_emigrants(island->search, islands->options->migration.count,
                         add_migration(island, done->number + 1));
        list_for_asking(islands, next_island);
    }
    if (islands->options->evaluations && islands_generations_done(islands) > done->number)
        for (int i = 0; i < islands->count; i++) list_for_asking(islands, i);
    islands->generation = *done;
    islands->generation.state = save_state(islands, island, done->state);
    return &islands->generation;
}

const Search *islands_sole_search(const Islands *islands) {
    return islands->count == 1 ? islands->all[0].search : NULL;
}

int islands_generations_done(const Islands *islands) {
    int least = INT_MAX;
    for (int i = 0; i < islands->count; i++) {
        const int done = search_generations_done(islands->all[i].search);
        if (done < least) least = done;
    }
    return least;
}

bool islands_finished(const Islands *islands) {
    if (islands->jobs_out) return false;
    const int done = islands_generations_done(islands);
    if (!is_within_budget(islands, done)) return true;
    for (int i = 0; i < islands->count; i++)
        if (!search_finished(islands->all[i].search)) return false;
    return true;
}

bool islands_check(const Islands *islands, Error *error) {
    if (islands->error.kind) {
        *error = islands->error;
        return false;
    }
    return islands->jobs_out || islands_finished(islands) ||
           BAD_INPUT(error, "an island waits for migrants that the saved states do not hold");
}
