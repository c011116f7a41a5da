/* JuPedSim's trajectory files: SQLite, with the tables `trajectory_data` and `metadata`. */
#include <sqlite3.h>
#include <string.h>

#include "recording/format.h"

enum { WRITE_VERSION_AT = 18, READ_VERSION_AT = 19, LONGEST_VALUE = 1 << 20 };

static const char magic[] = "SQLite format 3";

static bool recognises(Bytes file) {
    return file.size > READ_VERSION_AT && memcmp(file.data, magic, sizeof magic) == 0;
}

/* The file may come from anyone, so nothing in its schema is allowed to run. */
static int open_copy(Bytes file, sqlite3 **database) {
    const int code = sqlite3_open(":memory:", database);
    if (code != SQLITE_OK) return code;
    sqlite3_db_config(*database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(*database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(*database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_limit(*database, SQLITE_LIMIT_LENGTH, LONGEST_VALUE);
    unsigned char *copy = sqlite3_malloc64(file.size);
    if (!copy) return SQLITE_NOMEM;
    memcpy(copy, file.data, file.size);
    /* SQLite cannot open a file with a write-ahead log from memory; this says that it has none. */
    copy[WRITE_VERSION_AT] = copy[READ_VERSION_AT] = 1;
    const sqlite3_int64 size = (sqlite3_int64)file.size;
    return sqlite3_deserialize(*database, "main", copy, size, size,
                               SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_READONLY);
}

static double read_rate(sqlite3 *database) {
    sqlite3_stmt *query = NULL;
    sqlite3_prepare_v2(database, "SELECT value FROM metadata WHERE key = 'fps'", -1, &query, NULL);
    const double fps =
        query && sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_double(query, 0) : 0;
    sqlite3_finalize(query);
    return fps;
}

static double number_in(sqlite3_stmt *query, int column) {
    const int type = sqlite3_column_type(query, column);
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT ? sqlite3_column_double(query, column)
                                                          : NAN;
}

static bool refuse(sqlite3 *database, const RawTracks *tracks, Error *error) {
    return BAD_INPUT(error, "%s: a SQLite database, but no trajectories of JuPedSim's: %s",
                     tracks->name, sqlite3_errmsg(database));
}

static bool read_rows(sqlite3 *database, RawTracks *tracks, Error *error) {
    sqlite3_stmt *query;
    if (sqlite3_prepare_v2(database, "SELECT id, frame, pos_x, pos_y FROM trajectory_data", -1,
                           &query, NULL) != SQLITE_OK)
        return refuse(database, tracks, error);
    bool ok = true;
    int code = SQLITE_OK;
    for (int row = 1; ok && (code = sqlite3_step(query)) == SQLITE_ROW; row++) {
        const Observation seen = {.id = number_in(query, 0),
                                  .frame = number_in(query, 1),
                                  .time = NAN,
                                  .position = {number_in(query, 2), number_in(query, 3), 0},
                                  .line = row};
        ok = row <= RECORDING_MAX_SAMPLES
                 ? raw_tracks_add(tracks, seen, error)
                 : BAD_INPUT(error, "%s: more than %d rows", tracks->name, RECORDING_MAX_SAMPLES);
    }
    if (ok && code != SQLITE_DONE) ok = refuse(database, tracks, error);
    sqlite3_finalize(query);
    return ok;
}

static bool read_tracks(Bytes file, RawTracks *tracks, Error *error) {
    tracks->has_frames = true;
    tracks->unit = UNIT_M;
    sqlite3 *database = NULL;
    const bool ok = open_copy(file, &database) == SQLITE_OK ? read_rows(database, tracks, error)
                                                            : refuse(database, tracks, error);
    if (ok) tracks->fps = read_rate(database);
    sqlite3_close(database);
    return ok;
}

const RecordingFormat jupedsim_format = {
    .name = "JuPedSim's SQLite", .recognises = recognises, .read = read_tracks};
