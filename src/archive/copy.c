#include "archive/copy.h"

#include <string.h>
#include <unistd.h>

#include "archive/database.h"
#include "base/file.h"

/* The settings as one text, less the number of generations, which an extended run has raised. */
static const char *identity_of(Archive *archive, Arena *arena) {
    Query query = query_start(archive, "SELECT json_remove(settings, '$.search.generations') || "
                                       "(SELECT min(started) FROM launches) FROM run");
    const char *identity = arena_print(arena, "%s", query_next(&query) ? column_text(&query) : "");
    return query_finish(&query, &(Error){0}) ? identity : "";
}

/* The same experiment, begun in the same second, and no further on. */
static bool is_earlier_copy(Archive *source, Archive *old) {
    Arena arena = {0};
    RunSummary now, then;
    const char *identity = identity_of(source, &arena);
    const bool earlier = *identity && strcmp(identity, identity_of(old, &arena)) == 0 &&
                         archive_summary(source, &now, &(Error){0}) &&
                         archive_summary(old, &then, &(Error){0}) &&
                         then.individuals <= now.individuals;
    arena_free(&arena);
    return earlier;
}

static bool check_target(Archive *source, const char *to, bool force, Error *error) {
    if (access(to, F_OK) != 0) return true;
    if (file_is_same(source->path, to))
        return BAD_INPUT(error, "%s is the run itself; choose another name for -o", to);
    Archive *old = NULL;
    const bool is_run = archive_is_database(to) && archive_reopen(to, &old, &(Error){0});
    const bool live = is_run && database_has_writer(old);
    const bool replaceable = force || (is_run && is_earlier_copy(source, old));
    archive_close(old);
    if (live) return BAD_INPUT(error, "%s is a run that is being written; choose another name", to);
    return replaceable ||
           BAD_INPUT(error, "%s exists, and is no earlier copy of this run; --force replaces it",
                     to);
}

/* In one step, under one read lock: a copy in several steps starts again at each commit. */
static bool copy_pages(Archive *source, const OutputFile *output, Error *error) {
    Arena arena = {0};
    const char *path = output->temporary;
    sqlite3 *target;
    int code = sqlite3_open_v2(arena_print(&arena, "%s%s", path[0] == '/' ? "" : "./", path),
                               &target, SQLITE_OPEN_READWRITE, NULL);
    arena_free(&arena);
    if (code == SQLITE_OK)
        code = sqlite3_exec(target, "PRAGMA journal_mode = OFF", NULL, NULL, NULL);
    sqlite3_backup *backup =
        code == SQLITE_OK ? sqlite3_backup_init(target, "main", source->database, "main") : NULL;
    code = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(target);
    sqlite3_backup_finish(backup);
    sqlite3_close(target);
    if ((code & 0xff) == SQLITE_BUSY) return database_fail(source, code, error);
    return code == SQLITE_DONE ||
           FAILURE(error, "%s: cannot write it: %s", output->path, sqlite3_errstr(code));
}

static bool check_copy(const Archive *source, const OutputFile *output, Error *error) {
    Archive *copy;
    if (!database_open(output->temporary, VERIFY_WHOLE, &copy, error))
        return error->kind == ERROR_INPUT &&
               database_damaged(source, "its pages or tables do not fit together", error);
    archive_close(copy);
    return true;
}

/* The journal of the file that is replaced would be played back into the copy. */
static bool commit_copy(OutputFile *output, Error *error) {
    Arena arena = {0};
    unlink(arena_print(&arena, "%s-journal", output->path));
    arena_free(&arena);
    return output_commit(output, error);
}

bool archive_copy(const char *from, const char *to, bool force, Error *error) {
    Archive *source;
    TRY(archive_reopen(from, &source, error));
    OutputFile output = {0};
    const bool ok = check_target(source, to, force, error) &&
                    output_open_named(&output, to, error) && copy_pages(source, &output, error) &&
                    check_copy(source, &output, error) && commit_copy(&output, error);
    output_abandon(&output);
    archive_close(source);
    return ok;
}
