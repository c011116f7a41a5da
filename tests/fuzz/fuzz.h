/* What the fuzz targets share. A target aborts when a reader breaks a promise. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define PROMISE(condition)                                                          \
    do {                                                                            \
        if (!(condition)) {                                                         \
            fprintf(stderr, "%s:%d: broken: %s\n", __FILE__, __LINE__, #condition); \
            abort();                                                                \
        }                                                                           \
    } while (0)

/* Passes `accepted` on. A refusal has to blame the input, and say why. */
static inline bool verdict(bool accepted, const Error *error) {
    bool proper = accepted || (error->kind == ERROR_INPUT && error->message[0]);
    if (!proper) fprintf(stderr, "status %d: %s\n", error->kind, error->message);
    PROMISE(proper);
    return accepted;
}
