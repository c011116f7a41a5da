/* Writing complete generations. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "archive/database.h"

/* Writes measures as JSON without building a tree: this happens for every individual. */
typedef struct {
    char *keys[MAX_MEASURES]; /* quoted */
    int count;
    Buffer text;
} MeasureWriter;

static MeasureWriter measure_writer(const RunHeader *header) {
    MeasureWriter writer = {.count = header->measure_count};
    for (int i = 0; i < writer.count; i++) {
        json_t *name = json_string(header->measure_names[i]);
        writer.keys[i] = json_dumps(name, JSON_ENCODE_ANY);
        json_decref(name);
    }
    return writer;
}

static void measure_writer_free(MeasureWriter *writer) {
    for (int i = 0; i < writer->count; i++) free(writer->keys[i]);
    buffer_free(&writer->text);
}

static const char *measures_text(MeasureWriter *writer, const Score *score) {
    Buffer *text = &writer->text;
    buffer_truncate(text, 0);
    buffer_append(text, "{", 1);
    for (int i = 0; i < writer->count && i < score->measure_count; i++) {
        if (!isfinite(score->measures[i])) continue;
        if (text->size > 1) buffer_append(text, ",", 1);
        buffer_print(text, "%s:%.17g", writer->keys[i], score->measures[i]);
    }
    buffer_append(text, "}", 1);
    return buffer_text(text);
}

static bool insert_individuals(Archive *archive, const Generation *generation, Error *error) {
    MeasureWriter measures = measure_writer(&archive->header);
    Query query = query_start(
        archive, "INSERT INTO individuals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (int i = 0; i < generation->born_count; i++) {
        const Individual *individual = &generation->born[i];
        const Score *score = &individual->score;
        bind_integer(&query, individual->id);
        bind_integer(&query, individual->generation);
        bind_integer(&query, individual->island);
        bind_id(&query, individual->parent_a);
        bind_id(&query, individual->parent_b);
        bind_text(&query, origin_name(individual->origin));
        bind_real(&query, score->fitness);
        bind_text(&query, status_name(score->status));
        for (int k = 0; k < SIZE_COUNT; k++) bind_integer(&query, score->sizes[k]);
        bind_integer(&query, (int64_t)individual->trial_seed);
        bind_real(&query, individual->stop_below);
        bind_integer(&query, individual->confirmed);
        bind_integer(&query, score->steps);
        bind_real(&query, score->simulated_seconds);
        bind_text(&query, measures_text(&measures, score));
        query_run(&query);
    }
    measure_writer_free(&measures);
    return query_finish(&query, error);
}

/* Files of the first release lack the table, and their runs have no judge. */
static bool insert_judged(Archive *archive, const Generation *generation, Error *error) {
    for (int i = 0; i < generation->born_count; i++) {
        if (!generation->born[i].judged) continue;
        Query query = query_start(archive, "INSERT INTO judged VALUES (?)");
        bind_integer(&query, generation->born[i].id);
        query_run(&query);
        TRY(query_finish(&query, error));
    }
    return true;
}

static int compare_ids(const void *a, const void *b) {
    const int64_t *first = a, *second = b;
    return (*first > *second) - (*first < *second);
}

static bool insert_genomes(Archive *archive, const Generation *generation, bool members_only,
                           Error *error) {
    const size_t kept_count = (size_t)generation->member_count + 1;
    int64_t *kept = NEW(int64_t, kept_count);
    for (int i = 0; i < generation->member_count; i++) kept[i] = generation->members[i].id;
    kept[kept_count - 1] = generation->best_id;
    qsort(kept, kept_count, sizeof *kept, compare_ids);

    Query query = query_start(archive, "INSERT INTO genomes VALUES (?, ?)");
    for (int i = 0; i < generation->born_count; i++) {
        const Individual *individual = &generation->born[i];
        if (members_only && !bsearch(&individual->id, kept, kept_count, sizeof *kept, compare_ids))
            continue;
        bind_integer(&query, individual->id);
        bind_bytes(&query, individual->genome);
        query_run(&query);
    }
    free(kept);
    return query_finish(&query, error);
}

static bool add_tallies(Archive *archive, const Generation *generation, Error *error) {
    int counts[ORIGIN_COUNT][STATUS_COUNT] = {{0}};
    for (int i = 0; i < generation->born_count; i++)
        counts[generation->born[i].origin][generation->born[i].score.status]++;
    Query query = query_start(archive, "INSERT INTO tallies VALUES (?1, ?2, ?3) "
                                       "ON CONFLICT (origin, status) DO UPDATE "
                                       "SET count = count + ?3");
    for (int origin = 0; origin < ORIGIN_COUNT; origin++) {
        for (int status = 0; status < STATUS_COUNT; status++) {
            if (!counts[origin][status]) continue;
            bind_text(&query, origin_name((Origin)origin));
            bind_text(&query, status_name((Status)status));
            bind_integer(&query, counts[origin][status]);
            query_run(&query);
        }
    }
    return query_finish(&query, error);
}

static bool insert_generation(Archive *archive, const Generation *generation, Error *error) {
    Query query =
        query_start(archive, "INSERT INTO generations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    bind_integer(&query, generation->number);
    bind_integer(&query, generation->island);
    bind_id(&query, generation->best_id);
    bind_real(&query, generation->best);
    bind_real(&query, generation->median);
    bind_integer(&query, generation->evaluations);
    bind_real(&query, generation->cpu_seconds);
    bind_integer(&query, generation->born_count);
    bind_integer(&query, generation->steps);
    bind_real(&query, generation->simulated_seconds);
    query_run(&query);
    return query_finish(&query, error);
}

static bool replace_members(Archive *archive, const Generation *generation, Error *error) {
    Query query = query_start(archive, "DELETE FROM members WHERE island = ?");
    bind_integer(&query, generation->island);
    query_run(&query);
    TRY(query_finish(&query, error));
    query = query_start(archive, "INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (int place = 0; place < generation->member_count; place++) {
        const Member *member = &generation->members[place];
        bind_integer(&query, generation->island);
        bind_integer(&query, place);
        bind_integer(&query, member->id);
        bind_real(&query, member->fitness);
        bind_integer(&query, member->niche);
        bind_text(&query, member->label);
        for (int i = 0; i < MAX_TRAITS; i++) bind_integer(&query, member->cell[i]);
        query_run(&query);
    }
    return query_finish(&query, error);
}

static bool replace_state(Archive *archive, const Generation *generation, Error *error) {
    Query query = query_start(archive, "REPLACE INTO states VALUES (?, ?)");
    bind_integer(&query, generation->island);
    bind_bytes(&query, generation->state);
    query_run(&query);
    return query_finish(&query, error);
}

/* A table of its own, which a file gets when it needs it, so that the format stays the same. */
static bool record_build(Archive *archive, const Launch *launch, Error *error) {
    if (!launch->commit || !launch->commit[0]) return true;
    TRY(database_execute(archive,
                         "CREATE TABLE IF NOT EXISTS builds ( -- what each launch was built from\n"
                         "  launch INTEGER PRIMARY KEY, git_commit TEXT NOT NULL)",
                         error));
    Query query = query_start(archive, "REPLACE INTO builds VALUES (?, ?)");
    bind_integer(&query, archive->launch);
    bind_text(&query, launch->commit);
    query_run(&query);
    return query_finish(&query, error);
}

static bool record_launch(Archive *archive, const Launch *launch, Error *error) {
    Query query =
        query_start(archive, "REPLACE INTO launches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    bind_id(&query, archive->launch);
    bind_text(&query, launch->started);
    bind_text(&query, launch->version);
    bind_integer(&query, launch->ranks);
    bind_integer(&query, launch->workers);
    bind_integer(&query, (int64_t)launch->fingerprint);
    bind_integer(&query, launch->mixed);
    bind_real(&query, launch->wall_seconds);
    bind_real(&query, launch->busy_seconds);
    bind_real(&query, launch->coordinator_seconds);
    query_run(&query);
    TRY(query_finish(&query, error));
    if (archive->launch) return true;
    archive->launch = sqlite3_last_insert_rowid(archive->database);
    return record_build(archive, launch, error);
}

static bool is_superseded(const Commit *commit, int index) {
    for (int later = index + 1; later < commit->count; later++)
        if (commit->generations[later].island == commit->generations[index].island) return true;
    return false;
}

static bool write_commit(Archive *archive, const Commit *commit, Error *error) {
    for (int i = 0; i < commit->count; i++) {
        const Generation *generation = &commit->generations[i];
        TRY(insert_generation(archive, generation, error));
        TRY(insert_individuals(archive, generation, error));
        TRY(insert_judged(archive, generation, error));
        TRY(insert_genomes(archive, generation, commit->members_only, error));
        TRY(add_tallies(archive, generation, error));
        if (is_superseded(commit, i)) continue;
        TRY(replace_members(archive, generation, error));
        TRY(replace_state(archive, generation, error));
    }
    return !commit->launch || record_launch(archive, commit->launch, error);
}

bool archive_commit(Archive *archive, const Commit *commit, Error *error) {
    TRY(transaction_begin(archive, error));
    return transaction_end(archive, write_commit(archive, commit, error), error);
}
