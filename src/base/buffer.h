/* Byte strings: a growing buffer for text or binary data, and a reader that checks its bounds. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

/* A view of bytes that someone else owns. */
typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

/* A zeroed Buffer is empty. Its data is always followed by a NUL. */
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

Bytes bytes_of_text(const char *text);
bool bytes_equal(Bytes a, Bytes b);
uint64_t bytes_hash(Bytes bytes); /* FNV-1a: tells files apart, resists no attacker */

Bytes buffer_bytes(const Buffer *buffer);
const char *buffer_text(const Buffer *buffer); /* "" when empty */
void buffer_truncate(Buffer *buffer, size_t size);
void buffer_free(Buffer *buffer);
void buffer_append(Buffer *buffer, const void *data, size_t size);
PRINTF_LIKE(2, 3) void buffer_print(Buffer *buffer, const char *format, ...);
PRINTF_LIKE(2, 0) void buffer_vprint(Buffer *buffer, const char *format, va_list arguments);

/* The binary forms, the same on every machine: LEB128 integers and little-endian IEEE reals. */
void buffer_put_integer(Buffer *buffer, uint64_t value);
void buffer_put_float(Buffer *buffer, float value);
void buffer_put_double(Buffer *buffer, double value);
void buffer_put_bytes(Buffer *buffer, Bytes bytes); /* the length, then the bytes */

/* Reading past the end gives zeros and sets `failed`, so a decoder checks once, when it is done. */
typedef struct {
    Bytes rest;
    bool failed;
} Reader;

uint64_t reader_integer(Reader *reader);
int reader_count(Reader *reader, int most); /* an integer; fails, giving 0, above `most` */
float reader_float(Reader *reader);
double reader_double(Reader *reader);
Bytes reader_bytes(Reader *reader); /* points into the input */
