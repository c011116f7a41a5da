#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

Bytes bytes_of_text(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

bool bytes_equal(Bytes a, Bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

uint64_t bytes_hash(Bytes bytes) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < bytes.size; i++) hash = (hash ^ bytes.data[i]) * UINT64_C(0x100000001b3);
    return hash;
}

Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){buffer->data, buffer->size};
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

void buffer_truncate(Buffer *buffer, size_t size) {
    if (size >= buffer->size) return;
    buffer->size = size;
    buffer->data[size] = 0;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

/* Lengthens the buffer, and gives the start of the new bytes. */
static uint8_t *extend(Buffer *buffer, size_t size) {
    size_t needed = buffer->size + size + 1;
    if (!buffer->data || needed > buffer->capacity) {
        buffer->capacity = needed + needed / 2 + 64;
        buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
    }
    buffer->size += size;
    buffer->data[buffer->size] = 0;
    return buffer->data + buffer->size - size;
}

void buffer_append(Buffer *buffer, const void *data, size_t size) {
    uint8_t *end = extend(buffer, size);
    if (size) memcpy(end, data, size);
}

void buffer_vprint(Buffer *buffer, const char *format, va_list arguments) {
    char first_try[256];
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(first_try, sizeof first_try, format, copy);
    va_end(copy);
    if (length < 0) return;
    size_t size = (size_t)length;
    if (size < sizeof first_try)
        buffer_append(buffer, first_try, size);
    else
        vsnprintf((char *)extend(buffer, size), size + 1, format, arguments);
}

void buffer_print(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(buffer, format, arguments);
    va_end(arguments);
}

void buffer_put_integer(Buffer *buffer, uint64_t value) {
    for (; value >= 0x80; value >>= 7) *extend(buffer, 1) = (uint8_t)(value | 0x80);
    *extend(buffer, 1) = (uint8_t)value;
}

static void put_little_endian(Buffer *buffer, uint64_t bits, size_t size) {
    uint8_t *out = extend(buffer, size);
    for (size_t i = 0; i < size; i++) out[i] = (uint8_t)(bits >> 8 * i);
}

void buffer_put_float(Buffer *buffer, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_little_endian(buffer, bits, sizeof bits);
}

void buffer_put_double(Buffer *buffer, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_little_endian(buffer, bits, sizeof bits);
}

void buffer_put_bytes(Buffer *buffer, Bytes bytes) {
    buffer_put_integer(buffer, bytes.size);
    buffer_append(buffer, bytes.data, bytes.size);
}

static Bytes take(Reader *reader, uint64_t size) {
    if (size > reader->rest.size) reader->failed = true;
    if (reader->failed || size == 0) return (Bytes){0};
    Bytes taken = {reader->rest.data, size};
    reader->rest = (Bytes){taken.data + size, reader->rest.size - size};
    return taken;
}

static uint64_t take_little_endian(Reader *reader, size_t size) {
    Bytes bytes = take(reader, size);
    uint64_t bits = 0;
    for (size_t i = 0; i < bytes.size; i++) bits |= (uint64_t)bytes.data[i] << 8 * i;
    return bits;
}

uint64_t reader_integer(Reader *reader) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t byte = take_little_endian(reader, 1);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80) return reader->failed ? 0 : value;
    }
    reader->failed = true;
    return 0;
}

int reader_count(Reader *reader, int most) {
    uint64_t value = reader_integer(reader);
    if (most >= 0 && value <= (uint64_t)most) return (int)value;
    reader->failed = true;
    return 0;
}

float reader_float(Reader *reader) {
    uint32_t bits = (uint32_t)take_little_endian(reader, sizeof bits);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double reader_double(Reader *reader) {
    uint64_t bits = take_little_endian(reader, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

Bytes reader_bytes(Reader *reader) {
    return take(reader, reader_integer(reader));
}
