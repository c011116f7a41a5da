/* Allocation and arenas. Every input has a size limit, so exhaustion is not an error to recover
 * from: these functions abort, as ODE does, and never return NULL. */
#pragma once

#include <stddef.h>

#include "base/error.h"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define NEVER_NULL __attribute__((returns_nonnull, warn_unused_result))

/* Zeroed; release with free(). */
NEVER_NULL void *memory_new(size_t count, size_t size);
NEVER_NULL void *memory_resize(void *memory, size_t count, size_t size);
NEVER_NULL char *memory_copy_text(const char *text);
#define NEW(type, count) ((type *)memory_new(count, sizeof(type)))

/* Many allocations with one lifetime. A zeroed Arena is ready for use. */
typedef struct {
    struct ArenaBlock *blocks;
} Arena;

/* Zeroed, and aligned for any scalar type. */
NEVER_NULL void *arena_new(Arena *arena, size_t count, size_t size);
NEVER_NULL void *arena_copy(Arena *arena, const void *data, size_t size);
NEVER_NULL PRINTF_LIKE(2, 3) char *arena_print(Arena *arena, const char *format, ...);
void arena_free(Arena *arena);
#define ARENA_NEW(arena, type, count) ((type *)arena_new(arena, count, sizeof(type)))
