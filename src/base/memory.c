#include "base/memory.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ARENA_BLOCK_SIZE = 16 << 10 };

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    size_t used, capacity;
    alignas(max_align_t) unsigned char data[];
} ArenaBlock;

static void *or_abort(void *memory) {
    if (memory) return memory;
    fputs("bestiary: out of memory\n", stderr);
    abort();
}

/* At least 1, so that an empty array is not mistaken for a failure. */
static size_t total_size(size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > PTRDIFF_MAX) or_abort(NULL);
    return total ? total : 1;
}

void *memory_new(size_t count, size_t size) {
    return or_abort(calloc(1, total_size(count, size)));
}

void *memory_resize(void *memory, size_t count, size_t size) {
    return or_abort(realloc(memory, total_size(count, size)));
}

char *memory_copy_text(const char *text) {
    return or_abort(strdup(text));
}

void *arena_new(Arena *arena, size_t count, size_t size) {
    const size_t alignment = alignof(max_align_t);
    size_t wanted = (total_size(count, size) + alignment - 1) / alignment * alignment;
    ArenaBlock *block = arena->blocks;
    if (!block || block->capacity - block->used < wanted) {
        size_t capacity = wanted > ARENA_BLOCK_SIZE ? wanted : ARENA_BLOCK_SIZE;
        block = memory_new(1, sizeof *block + capacity);
        block->capacity = capacity;
        block->next = arena->blocks;
        arena->blocks = block;
    }
    block->used += wanted;
    return block->data + block->used - wanted;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_new(arena, 1, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_print(Arena *arena, const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    or_abort(length < 0 ? NULL : text);
    char *copy = arena_copy(arena, text, (size_t)length + 1);
    free(text);
    return copy;
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}
