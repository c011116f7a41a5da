/* The HDF5 files of the Jülich archive: a table `trajectory` of id, frame, x and y in metres, with
 * the attribute `fps`.
 *
 * libhdf5 is optional, and brings dozens of other libraries with it, so it is loaded only when such
 * a file is met. It can crash on a damaged file, so a child process does the reading. */
#include <string.h>

#include "recording/format.h"

static const char magic[] = "\x89HDF\r\n\x1a\n";

static bool recognises(Bytes file) {
    return file.size >= strlen(magic) && memcmp(file.data, magic, strlen(magic)) == 0;
}

#ifndef HDF5_LIBRARY

static bool read_tracks(Bytes file, RawTracks *tracks, Error *error) {
    (void)file;
    return FAILURE(error,
                   "%s is an HDF5 file, and this Bestiary was built without libhdf5; install that "
                   "(libhdf5-dev on Debian) and build again",
                   tracks->name);
}

#else

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <hdf5.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHILD_CPU_SECONDS = 10 };

typedef struct {
    double id, frame, x, y;
} Hdf5Row;

/* The child writes this, and then the rows. */
typedef struct {
    double fps;
    int64_t rows; /* -1 if there is no such table */
} Hdf5Summary;

/* Looks a function up and calls it, with the types that its header declares. */
#define HDF5(function) (__extension__(__typeof__(&(function))) dlsym(library, #function))

static hid_t hdf5_constant(void *library, const char *name) {
    const hid_t *constant = dlsym(library, name);
    return constant ? *constant : -1;
}

static hid_t open_table(void *library, Bytes file) {
    void *image = memcpy(memory_new(file.size, 1), file.data, file.size);
    const hid_t access = HDF5(H5Pcreate)(hdf5_constant(library, "H5P_CLS_FILE_ACCESS_ID_g"));
    HDF5(H5Pset_fapl_core)(access, file.size, false);
    HDF5(H5Pset_file_image)(access, image, file.size);
    free(image);
    /* The name must be no real file's. The flag 0 is H5F_ACC_RDONLY, a macro that calls the
     * library. */
    const hid_t opened = HDF5(H5Fopen)("/dev/null/recording", 0, access);
    return HDF5(H5Dopen2)(opened, "trajectory", H5P_DEFAULT);
}

/* The layout of an Hdf5Row; negative unless the table has all its fields. */
static hid_t row_type(void *library, hid_t table, hid_t real) {
    static const char *const fields[] = {"id", "frame", "x", "y"};
    const hid_t stored = HDF5(H5Dget_type)(table);
    const hid_t type = HDF5(H5Tcreate)(H5T_COMPOUND, sizeof(Hdf5Row));
    for (int i = 0; i < COUNT_OF(fields); i++) {
        if (HDF5(H5Tget_member_index)(stored, fields[i]) < 0) return -1;
        HDF5(H5Tinsert)(type, fields[i], i * sizeof(double), real);
    }
    return type;
}

static double read_rate(void *library, hid_t table, hid_t real) {
    double fps = 0;
    const hid_t attribute = HDF5(H5Aopen)(table, "fps", H5P_DEFAULT);
    if (HDF5(H5Sget_simple_extent_npoints)(HDF5(H5Aget_space)(attribute)) == 1)
        HDF5(H5Aread)(attribute, real, &fps);
    return fps;
}

static void write_rows(void *library, Bytes file, FILE *out) {
    HDF5(H5open)();
    const hid_t table = open_table(library, file),
                real = hdf5_constant(library, "H5T_NATIVE_DOUBLE_g");
    const hid_t type = row_type(library, table, real);
    Hdf5Summary summary = {.rows = -1};
    if (type >= 0)
        summary = (Hdf5Summary){read_rate(library, table, real),
                                HDF5(H5Sget_simple_extent_npoints)(HDF5(H5Dget_space)(table))};
    fwrite(&summary, sizeof summary, 1, out);
    if (summary.rows <= 0 || summary.rows > RECORDING_MAX_SAMPLES) return;
    Hdf5Row *rows = NEW(Hdf5Row, summary.rows);
    if (HDF5(H5Dread)(table, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, rows) >= 0)
        fwrite(rows, sizeof *rows, summary.rows, out);
    free(rows);
}

/* Whatever goes wrong in here must end this process alone, quietly and soon. */
static _Noreturn void run_child(void *library, Bytes file, int pipe_end) {
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    static const int faults[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGXCPU};
    for (int i = 0; i < COUNT_OF(faults); i++) signal(faults[i], SIG_DFL);
    setrlimit(RLIMIT_CPU, &(struct rlimit){CHILD_CPU_SECONDS, CHILD_CPU_SECONDS});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    FILE *out = fdopen(pipe_end, "wb");
    if (out) {
        write_rows(library, file, out);
        fflush(out);
    }
    _exit(0);
}

static bool take_rows(FILE *in, RawTracks *tracks, Error *error) {
    Hdf5Summary summary = {0};
    bool whole = fread(&summary, sizeof summary, 1, in) == 1;
    if (summary.rows < 0)
        return BAD_INPUT(error,
                         "%s: an HDF5 file, but damaged, or without the Jülich archive's table "
                         "\"trajectory\" of id, frame, x and y. From a pose tracker, export CSV",
                         tracks->name);
    if (summary.rows > RECORDING_MAX_SAMPLES)
        return BAD_INPUT(error, "%s: more than %d positions", tracks->name, RECORDING_MAX_SAMPLES);
    tracks->fps = summary.fps > 0 ? summary.fps : 0;
    Hdf5Row row;
    for (int line = 1; line <= summary.rows && (whole = fread(&row, sizeof row, 1, in) == 1);
         line++)
        TRY(raw_tracks_add(
            tracks, (Observation){row.id, row.frame, NAN, {row.x, row.y, 0}, 0, line}, error));
    return whole || BAD_INPUT(error, "%s: the HDF5 file is damaged", tracks->name);
}

static bool read_tracks(Bytes file, RawTracks *tracks, Error *error) {
    void *library = dlopen(HDF5_LIBRARY, RTLD_NOW | RTLD_LOCAL); /* stays loaded */
    if (!library)
        return FAILURE(error, "%s is an HDF5 file, which needs libhdf5: %s", tracks->name,
                       dlerror());
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return FAILURE(error, "%s: cannot make a pipe", tracks->name);
    const pid_t child = fork();
    if (child == 0) run_child(library, file, ends[1]);
    close(ends[1]);
    FILE *in = child > 0 ? fdopen(ends[0], "rb") : NULL;
    tracks->has_frames = true;
    tracks->unit = UNIT_M;
    const bool ok = in ? take_rows(in, tracks, error)
                       : FAILURE(error, "%s: cannot start a process to read it", tracks->name);
    if (in) fclose(in);
    if (!in) close(ends[0]);
    if (child > 0) {
        kill(child, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    }
    return ok;
}

#endif

const RecordingFormat juelich_hdf5_format = {
    .name = "HDF5", .recognises = recognises, .read = read_tracks};
