/* Run files: every query that a command makes, on a file that anyone may have changed. */
#include <sqlite3.h>
#include <string.h>
#include <unistd.h>

#include "archive/archive.h"
#include "experiment/subject.h"
#include "fuzz/fuzz.h"
#include "fuzz/mutate.h"

static void query_everything(Archive *archive) {
    Arena arena = {0};
    Error error = {0};
    RunSummary summary = {0};
    GenerationList generations;
    IndividualList individuals;
    MemberList members;
    LaunchList launches;
    Tally tally;
    StoredAudit audit = {0};
    StoredTrack track;
    verdict(archive_summary(archive, &summary, &error), &error);
    int64_t id = summary.champion;
    verdict(archive_generations(archive, &arena, &generations, &error), &error);
    verdict(archive_progress(archive, &arena, &generations, &error), &error);
    verdict(archive_line(archive, id, DETAIL_WHOLE, &arena, &individuals, &error), &error);
    verdict(archive_ancestry(archive, id, DETAIL_ROW, &arena, &individuals, &error), &error);
    verdict(archive_page(archive, 0, 100, DETAIL_WHOLE, &arena, &individuals, &error), &error);
    verdict(archive_members(archive, &arena, &members, &error), &error);
    verdict(archive_launches(archive, &arena, &launches, &error), &error);
    verdict(archive_tally(archive, &tally, &error), &error);
    verdict(archive_track(archive, id, 0, &arena, &track, &error), &error);
    if (verdict(archive_audit(archive, id, &arena, &audit, &error), &error))
        json_decref(audit.json);
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char path[] = P_tmpdir "/bestiary-fuzz-XXXXXX.db";
    int descriptor = mkstemps(path, sizeof ".db" - 1);
    PROMISE(descriptor >= 0 && write(descriptor, data, size) == (ssize_t)size);
    close(descriptor);

    Archive *archive = NULL;
    Error error = {0};
    if (verdict(archive_open(path, &archive, &error), &error)) {
        query_everything(archive);
        archive_close(archive);
        Subject subject;
        if (verdict(subject_load(path, &(Overrides){.inspect_only = true}, &subject, &error),
                    &error))
            subject_free(&subject);
    }
    unlink(path);
    return 0;
}

/* The SQL function mutated(value). */
static void mutate_value(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    Random *random = sqlite3_user_data(context);
    int type = sqlite3_value_type(values[0]);
    if (type != SQLITE_TEXT && type != SQLITE_BLOB) {
        sqlite3_result_double(context, mutate_number(sqlite3_value_double(values[0]), random));
        return;
    }
    size_t size = sqlite3_value_bytes(values[0]), room = 2 * size + 64;
    uint8_t *bytes = NEW(uint8_t, room);
    if (size) memcpy(bytes, sqlite3_value_blob(values[0]), size);
    size = mutate_document(bytes, size, room, random);
    if (type == SQLITE_TEXT)
        sqlite3_result_text(context, (char *)bytes, (int)size, free);
    else
        sqlite3_result_blob(context, bytes, (int)size, free);
}

/* Changes some values of one column. */
static void update_column(sqlite3 *database, Random *random) {
    sqlite3_create_function(database, "mutated", 1, SQLITE_UTF8, random, mutate_value, NULL, NULL);
    sqlite3_stmt *choice = NULL;
    sqlite3_prepare_v2(database,
                       "SELECT printf('UPDATE OR IGNORE \"%w\" SET \"%w\" = mutated(\"%w\") "
                       "WHERE random() %% 2', t.name, c.name, c.name) "
                       "FROM sqlite_schema AS t, pragma_table_info(t.name) AS c "
                       "WHERE t.type = 'table' ORDER BY random() LIMIT 1",
                       -1, &choice, NULL);
    if (sqlite3_step(choice) == SQLITE_ROW)
        sqlite3_exec(database, (const char *)sqlite3_column_text(choice, 0), NULL, NULL, NULL);
    sqlite3_finalize(choice);
}

/* Most changes of bytes only damage a page, which SQLite notices before we see anything. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    Random random = random_stream(seed, "fuzz", 0, 0);
    if (!size || random_chance(&random, 0.3)) return LLVMFuzzerMutate(data, size, max_size);
    sqlite3 *database = NULL;
    PROMISE(sqlite3_open(":memory:", &database) == SQLITE_OK);
    sqlite3_deserialize(database, "main", data, (sqlite3_int64)size, (sqlite3_int64)max_size, 0);
    update_column(database, &random);
    sqlite3_int64 new_size = 0;
    sqlite3_serialize(database, "main", &new_size, SQLITE_SERIALIZE_NOCOPY);
    sqlite3_close(database);
    return new_size > 0 ? (size_t)new_size : size;
}
