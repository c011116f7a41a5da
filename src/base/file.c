#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

enum { CHUNK_SIZE = 1 << 16 };

bool file_read(const char *path, size_t limit, Buffer *contents, Error *error) {
    FILE *stream = fopen(path, "rbe");
    if (!stream) return BAD_INPUT(error, "%s: cannot read it: %s", path, strerror(errno));
    struct stat status;
    bool too_large = fstat(fileno(stream), &status) == 0 && (size_t)status.st_size > limit &&
                     S_ISREG(status.st_mode);
    buffer_truncate(contents, 0);
    while (!too_large && !feof(stream) && !ferror(stream)) {
        char chunk[CHUNK_SIZE];
        buffer_append(contents, chunk, fread(chunk, 1, sizeof chunk, stream));
        too_large = contents->size > limit;
    }
    int cause = ferror(stream) ? errno : 0;
    fclose(stream);
    if (cause) return BAD_INPUT(error, "%s: cannot read it: %s", path, strerror(cause));
    if (too_large)
        return BAD_INPUT(error, "%s: larger than the limit of %g MiB", path,
                         (double)limit / (double)MEBIBYTE);
    return true;
}

static bool convert(Bytes raw, const char *encoding, Buffer *text) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return false;
    char *input; /* iconv does not write to it, but takes no const */
    memcpy(&input, &raw.data, sizeof input);
    buffer_truncate(text, 0);
    bool valid = true;
    while (valid && raw.size) {
        char chunk[CHUNK_SIZE], *output = chunk;
        size_t room = sizeof chunk;
        valid = iconv(converter, &input, &raw.size, &output, &room) != (size_t)-1 || errno == E2BIG;
        buffer_append(text, chunk, sizeof chunk - room);
    }
    iconv_close(converter);
    return valid;
}

static const char *likely_encoding(Bytes raw) {
    if (raw.size < 2) return "UTF-8";
    if ((raw.data[0] == 0xff && raw.data[1] == 0xfe) || (raw.data[0] && !raw.data[1]))
        return "UTF-16LE";
    if ((raw.data[0] == 0xfe && raw.data[1] == 0xff) || (!raw.data[0] && raw.data[1]))
        return "UTF-16BE";
    return "UTF-8";
}

/* Drops byte-order marks and a DOS end-of-file mark, and makes every line end an LF. */
static void normalise(Buffer *text) {
    static const char mark[] = "\xef\xbb\xbf";
    size_t from = 0, to = 0;
    while (strncmp(buffer_text(text) + from, mark, strlen(mark)) == 0) from += strlen(mark);
    for (; from < text->size; from++) {
        uint8_t byte = text->data[from], next = text->data[from + 1];
        if ((byte == '\r' && next == '\n') || (byte == 0x1a && !next)) continue;
        text->data[to++] = byte == '\r' ? '\n' : byte;
    }
    buffer_truncate(text, to);
}

bool file_decode_text(Bytes raw, const char *name, Buffer *text, Error *error) {
    const char *encoding = likely_encoding(raw);
    bool decoded = convert(raw, encoding, text) ||
                   (strcmp(encoding, "UTF-8") == 0 && convert(raw, "WINDOWS-1252", text));
    if (!decoded || strlen(buffer_text(text)) != text->size)
        return BAD_INPUT(error, "%s: not a text file (expected UTF-8, UTF-16 or Windows-1252)",
                         name);
    normalise(text);
    return true;
}

static bool cannot_write(const char *path, int cause, Error *error) {
    bool bad_path = cause == ENOENT || cause == ENOTDIR || cause == EISDIR || cause == EACCES ||
                    cause == EROFS || cause == EPERM || cause == ENAMETOOLONG;
    error_set(error, bad_path ? ERROR_INPUT : ERROR_FAILED, "%s: cannot write it: %s", path,
              strerror(cause));
    return false;
}

/* A file without a name vanishes however the process ends. Not every file system has them. */
static FILE *open_nameless(const char *temporary) {
    const char *slash = strrchr(temporary, '/');
    Buffer folder = {0};
    buffer_print(&folder, "%.*s.", slash ? (int)(slash + 1 - temporary) : 0, temporary);
    const int descriptor = access("/proc/self/fd", X_OK) == 0
                               ? open(buffer_text(&folder), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)
                               : -1;
    buffer_free(&folder);
    return descriptor < 0 ? NULL : fdopen(descriptor, "wb");
}

static bool open_output(OutputFile *output, const char *path, bool named, Error *error) {
    *output = (OutputFile){0};
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode)) return cannot_write(path, EISDIR, error);
    if (exists && !S_ISREG(status.st_mode))
        return BAD_INPUT(error, "%s: cannot write it: not a regular file", path);
    if (exists && access(path, W_OK) != 0) return cannot_write(path, errno, error);

    /* Through a symbolic link, the file that it points to is the one replaced. */
    char *target = exists ? realpath(path, NULL) : NULL;
    if (!target) target = memory_copy_text(path);
    const char *slash = strrchr(target, '/'), *extension = strrchr(path, '.');
    Buffer name = {0};
    buffer_print(&name, "%.*s.bestiary-%ld-%llx%s", slash ? (int)(slash + 1 - target) : 0, target,
                 (long)getpid(), (unsigned long long)bytes_hash(bytes_of_text(path)),
                 extension && !strchr(extension, '/') ? extension : "");
    FILE *nameless = named ? NULL : open_nameless(buffer_text(&name));
    FILE *stream = nameless ? nameless : fopen(buffer_text(&name), "wbxe");
    if (!stream) {
        cannot_write(path, errno, error);
        buffer_free(&name);
        free(target);
        return false;
    }
    *output = (OutputFile){stream, target, (char *)name.data, nameless != NULL};
    return true;
}

bool output_open(OutputFile *output, const char *path, Error *error) {
    return open_output(output, path, false, error);
}

bool output_open_named(OutputFile *output, const char *path, Error *error) {
    return open_output(output, path, true, error);
}

/* A link cannot replace a file, so it takes the temporary name first. */
static bool give_name(const OutputFile *output) {
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(output->stream));
    return linkat(AT_FDCWD, path, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) == 0;
}

bool output_commit(OutputFile *output, Error *error) {
    bool written = fflush(output->stream) == 0 && !ferror(output->stream) &&
                   fsync(fileno(output->stream)) == 0 && (!output->nameless || give_name(output)) &&
                   rename(output->temporary, output->path) == 0;
    if (!written) cannot_write(output->path, errno ? errno : EIO, error);
    output_abandon(output);
    return written;
}

void output_abandon(OutputFile *output) {
    if (output->stream) fclose(output->stream);
    if (output->temporary) unlink(output->temporary);
    free(output->path);
    free(output->temporary);
    *output = (OutputFile){0};
}

bool file_write(const char *path, Bytes contents, Error *error) {
    OutputFile output;
    TRY(output_open(&output, path, error));
    if (contents.size) fwrite(contents.data, 1, contents.size, output.stream);
    return output_commit(&output, error);
}

bool file_is_same(const char *first, const char *second) {
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool folder_make(const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) || BAD_INPUT(error, "%s is a file, not a folder", path);
    char *parent = memory_copy_text(path), *slash = strrchr(parent, '/');
    if (slash) *slash = '\0';
    const bool ok = !slash || slash == parent || folder_make(parent, error);
    free(parent);
    return ok && (mkdir(path, 0777) == 0 || errno == EEXIST ||
                  BAD_INPUT(error, "%s: cannot make the folder: %s", path, strerror(errno)));
}
