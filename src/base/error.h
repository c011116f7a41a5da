/* Errors as values: a function that can fail returns false and fills in an Error. */
#pragma once

#include <stdbool.h>

/* The values are the program's exit statuses. */
typedef enum {
    ERROR_NONE = 0,
    ERROR_FAILED = 1,   /* the machine or the program let the user down */
    ERROR_INPUT = 2,    /* bad input or usage */
    ERROR_STOPPED = 75, /* stopped on request, and resumable */
} ErrorKind;

typedef struct {
    ErrorKind kind;
    char message[1024];
} Error;

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

PRINTF_LIKE(3, 4) void error_set(Error *error, ErrorKind kind, const char *format, ...);

/* Puts "context: " before the message. */
PRINTF_LIKE(2, 3) void error_prefix(Error *error, const char *format, ...);

/* Each is false, for `return BAD_INPUT(error, ...)`. */
#define BAD_INPUT(error, ...) (error_set(error, ERROR_INPUT, __VA_ARGS__), false)
#define FAILURE(error, ...) (error_set(error, ERROR_FAILED, __VA_ARGS__), false)

#define TRY(call)                  \
    do {                           \
        if (!(call)) return false; \
    } while (0)
