/* Running statements, and saying why they failed. */
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#include "archive/database.h"

bool database_damaged(const Archive *archive, const char *what, Error *error) {
    return BAD_INPUT(
        error,
        "%s: the run file is damaged: %s. That comes of copying a live run with cp or rsync, where "
        "\"bestiary copy\" is safe; or of parting an interrupted run from its file %s-journal",
        archive->path, what, basename(archive->path));
}

static bool fail_on_disk(const Archive *archive, int code, Error *error) {
    int cause = (code & 0xff) == SQLITE_FULL ? ENOSPC : sqlite3_system_errno(archive->database);
    const char *reason = cause ? strerror(cause) : sqlite3_errstr(code);
    if (cause == ENOSPC) reason = "the disk is full";
    if (!archive->writing) return FAILURE(error, "%s: cannot read: %s", archive->path, reason);
    return FAILURE(error,
                   "%s: cannot write: %s. Every committed generation is safe; once that is put "
                   "right, the same command goes on",
                   archive->path, reason);
}

bool database_fail(const Archive *archive, int code, Error *error) {
    const int cause = sqlite3_system_errno(archive->database);
    const bool no_room_for_journal =
        (code & 0xff) == SQLITE_CANTOPEN && (cause == ENOSPC || cause == EDQUOT);
    switch (no_room_for_journal ? SQLITE_IOERR : code & 0xff) {
    case SQLITE_FULL:
    case SQLITE_IOERR: return fail_on_disk(archive, code, error);
    case SQLITE_BUSY:
        return FAILURE(error, "%s: another program keeps the run file locked; try again later",
                       archive->path);
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
    case SQLITE_PERM:
        if (code == SQLITE_READONLY_DBMOVED)
            return FAILURE(error, "%s: the run file was moved or deleted during the run",
                           archive->path);
        return BAD_INPUT(error, "%s: cannot write: the run file or its folder is read-only",
                         archive->path);
    default: return database_damaged(archive, sqlite3_errmsg(archive->database), error);
    }
}

bool database_execute(Archive *archive, const char *sql, Error *error) {
    int code = sqlite3_exec(archive->database, sql, NULL, NULL, NULL);
    return code == SQLITE_OK || database_fail(archive, code, error);
}

Query query_start(Archive *archive, const char *sql) {
    Query query = {.archive = archive};
    for (int i = 0; i < archive->prepared_count; i++) {
        if (archive->prepared[i].sql != sql) continue;
        query.statement = archive->prepared[i].statement;
        return query;
    }
    query.code = archive->prepared_count == MAX_STATEMENTS
                     ? SQLITE_INTERNAL
                     : sqlite3_prepare_v2(archive->database, sql, -1, &query.statement, NULL);
    if (query.code == SQLITE_OK) {
        archive->prepared[archive->prepared_count].sql = sql;
        archive->prepared[archive->prepared_count++].statement = query.statement;
    }
    return query;
}

bool query_next(Query *query) {
    if (query->code != SQLITE_OK) return false;
    query->column = 0;
    int code = sqlite3_step(query->statement);
    if (code != SQLITE_ROW && code != SQLITE_DONE) query->code = code;
    return code == SQLITE_ROW;
}

void query_run(Query *query) {
    query_next(query);
    if (query->code == SQLITE_OK) sqlite3_reset(query->statement);
    query->bound = 0;
}

bool query_finish(Query *query, Error *error) {
    bool ok = query->code == SQLITE_OK || database_fail(query->archive, query->code, error);
    sqlite3_reset(query->statement);
    return ok;
}

static void note_binding(Query *query, int code) {
    if (query->code == SQLITE_OK) query->code = code;
}

void bind_integer(Query *query, int64_t value) {
    note_binding(query, sqlite3_bind_int64(query->statement, ++query->bound, value));
}

void bind_id(Query *query, int64_t id) {
    if (id)
        bind_integer(query, id);
    else
        note_binding(query, sqlite3_bind_null(query->statement, ++query->bound));
}

void bind_real(Query *query, double value) {
    note_binding(query, sqlite3_bind_double(query->statement, ++query->bound, value));
}

void bind_text(Query *query, const char *text) {
    note_binding(query,
                 sqlite3_bind_text(query->statement, ++query->bound, text, -1, SQLITE_STATIC));
}

void bind_text_of(Query *query, Bytes text) {
    note_binding(query,
                 sqlite3_bind_text64(query->statement, ++query->bound, (const char *)text.data,
                                     text.size, SQLITE_STATIC, SQLITE_UTF8));
}

void bind_bytes(Query *query, Bytes bytes) {
    const void *data = bytes.data ? (const void *)bytes.data : "";
    note_binding(query, sqlite3_bind_blob64(query->statement, ++query->bound, data, bytes.size,
                                            SQLITE_STATIC));
}

int64_t column_integer(Query *query) {
    return sqlite3_column_int64(query->statement, query->column++);
}

static int64_t column_clamped(Query *query, int64_t most) {
    int64_t value = column_integer(query);
    return value < 0 ? 0 : value > most ? most : value;
}

int column_count(Query *query) {
    return (int)column_clamped(query, INT_MAX / 2);
}

int64_t column_total(Query *query) {
    return column_clamped(query, INT64_C(1) << 48);
}

double column_real(Query *query) {
    double value = sqlite3_column_double(query->statement, query->column++);
    return isfinite(value) ? value : 0;
}

const char *column_text(Query *query) {
    const unsigned char *text = sqlite3_column_text(query->statement, query->column++);
    return text ? (const char *)text : "";
}

Bytes column_bytes(Query *query) {
    const uint8_t *data = sqlite3_column_blob(query->statement, query->column);
    return (Bytes){data, (size_t)sqlite3_column_bytes(query->statement, query->column++)};
}

Bytes column_copy(Query *query, Arena *arena) {
    Bytes bytes = column_bytes(query);
    if (bytes.data) bytes.data = arena_copy(arena, bytes.data, bytes.size);
    return bytes;
}

void *list_settle(Buffer *gathered, size_t item_size, Arena *arena, int *count) {
    *count = (int)(gathered->size / item_size);
    void *items = arena_copy(arena, buffer_text(gathered), gathered->size);
    buffer_free(gathered);
    return items;
}

bool database_has_table(const Archive *archive, const char *name) {
    return sqlite3_table_column_metadata(archive->database, "main", name, NULL, NULL, NULL, NULL,
                                         NULL, NULL) == SQLITE_OK;
}
