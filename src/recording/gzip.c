#include "recording/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

enum { CHUNK_SIZE = 1 << 16, GZIP_WRAPPER = 16 };

bool gzip_recognises(Bytes file) {
    return file.size >= 2 && file.data[0] == 0x1f && file.data[1] == 0x8b;
}

bool gzip_expand(Bytes file, const char *name, size_t limit, Buffer *contents, Error *error) {
    z_stream stream = {.next_in = file.data, .avail_in = (uInt)file.size};
    int code = inflateInit2(&stream, MAX_WBITS + GZIP_WRAPPER);
    while (code == Z_OK && contents->size <= limit) {
        unsigned char chunk[CHUNK_SIZE];
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        code = inflate(&stream, Z_NO_FLUSH);
        buffer_append(contents, chunk, sizeof chunk - stream.avail_out);
        /* Compressed files may be joined with `cat`. */
        if (code == Z_STREAM_END && gzip_recognises((Bytes){stream.next_in, stream.avail_in}))
            code = inflateReset(&stream);
    }
    inflateEnd(&stream);
    if (contents->size > limit)
        return BAD_INPUT(error, "%s: larger than %zu MiB once it is expanded", name, limit >> 20);
    return code == Z_STREAM_END || BAD_INPUT(error, "%s: the gzip file is %s", name,
                                             code == Z_BUF_ERROR ? "cut short" : "damaged");
}
