/* Files that gzip has compressed. */
#pragma once

#include "base/buffer.h"

bool gzip_recognises(Bytes file);

/* Appends the contents. More than `limit` bytes of them are refused; `name` is for messages. */
bool gzip_expand(Bytes file, const char *name, size_t limit, Buffer *contents, Error *error);
