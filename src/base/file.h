/* Reading users' files within a limit, and writing files whole or not at all. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"

#define MEBIBYTE ((size_t)1 << 20)

/* Replaces the buffer's contents. A file of more than `limit` bytes is refused. */
bool file_read(const char *path, size_t limit, Buffer *contents, Error *error);

/* Turns text as people save it (UTF-8 or UTF-16 with or without a byte-order mark, Windows-1252,
 * CRLF or CR) into UTF-8 with LF line ends. Binary data is refused; `name` is for that message. */
bool file_decode_text(Bytes raw, const char *name, Buffer *text, Error *error);

/* A file that appears under its name only once it is complete. */
typedef struct {
    FILE *stream;
    char *path, *temporary; /* the temporary file keeps the extension, for other programs */
    bool nameless;          /* nothing is at `temporary` before the commit */
} OutputFile;

bool output_open(OutputFile *output, const char *path, Error *error);
/* For another program or library to write, at the path `temporary`. */
bool output_open_named(OutputFile *output, const char *path, Error *error);
bool output_commit(OutputFile *output, Error *error); /* releases it, also on failure */
void output_abandon(OutputFile *output);              /* harmless after a commit */

bool file_write(const char *path, Bytes contents, Error *error);

/* Whether both paths lead to one file that exists. */
bool file_is_same(const char *first, const char *second);

/* Makes the folder, and those above it, unless they are there. */
bool folder_make(const char *path, Error *error);
