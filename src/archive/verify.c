/* Noticing a torn run file: one that `cp` read while a commit was changing it, or one whose writer
 * was killed during a commit and whose journal has been lost since. Some of its pages are from
 * before that commit and some from after, and SQLite alone does not mind that. */
#include <sys/stat.h>

#include "archive/database.h"

#define KEEPS_ALL "(SELECT settings ->> '$.keep.individuals' FROM run) IS NOT 'survivors'"

/* Nearly every commit makes the file longer, and the first page says how long. */
static bool check_length(Archive *archive, int64_t *length, Error *error) {
    Query query = query_start(
        archive, "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size(), "
                 "pragma_journal_mode() WHERE journal_mode != 'wal'");
    *length = query_next(&query) ? column_total(&query) : 0;
    struct stat status;
    const bool differs = *length && !archive->is_private_copy &&
                         fstat(archive->descriptor, &status) == 0 && status.st_size != *length;
    TRY(query_finish(&query, error));
    return !differs || database_damaged(archive, "its length is not the one that it states", error);
}

/* `sql` gives a row if something is wrong. */
static bool check_nothing_in(Archive *archive, const char *sql, const char *what, Error *error) {
    Query query = query_start(archive, sql);
    const bool found = query_next(&query);
    TRY(query_finish(&query, error));
    return !found || database_damaged(archive, what, error);
}

static bool check_all(Archive *archive, Verification depth, Error *error) {
    int64_t length = 0;
    TRY(check_nothing_in(archive,
                         "SELECT 1 FROM members WHERE id NOT IN (SELECT id FROM individuals) "
                         "OR id NOT IN (SELECT id FROM genomes)",
                         "it keeps individuals for breeding that it does not hold", error));
    TRY(check_length(archive, &length, error));
    if (depth == VERIFY_QUICKLY) return true;
    TRY(check_nothing_in(archive,
                         "SELECT 1 FROM (SELECT max(generation) AS latest FROM generations), "
                         "(SELECT generation AS born FROM individuals ORDER BY id DESC LIMIT 1) "
                         "WHERE born > ifnull(latest, -1) OR (born < latest AND " KEEPS_ALL ")",
                         "its tables are from different generations", error));
    if (depth == VERIFY_BY_SIZE && length > LARGEST_FILE_READ_WHOLE) return true;
    TRY(check_nothing_in(archive, "SELECT 1 FROM pragma_quick_check(1) WHERE quick_check != 'ok'",
                         "its pages do not fit together", error));
    return check_nothing_in(archive,
                            "SELECT 1 WHERE (" KEEPS_ALL
                            " AND (SELECT total(births) FROM generations) != "
                            "(SELECT count(*) FROM individuals)) OR "
                            "(SELECT max(id) FROM genomes) > (SELECT max(id) FROM individuals)",
                            "its tables are from different generations", error);
}

bool database_verify(Archive *archive, Verification depth, Error *error) {
    /* One transaction, so that a live run holds still meanwhile. */
    TRY(database_execute(archive, "BEGIN", error));
    return transaction_end(archive, check_all(archive, depth, error), error);
}
