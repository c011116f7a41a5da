/* Running someone else's program once, so that nothing of it outlives the call or this process. */
#pragma once

#include "base/buffer.h"

typedef struct {
    char *const
        *arguments; /* ends with NULL; the first is looked up in PATH, and there is no shell */
    const char *folder;
    Bytes input;
    double timeout; /* s of wall time */
} ProgramRequest;

typedef enum {
    PROGRAM_EXITED,      /* `code` is its exit status */
    PROGRAM_KILLED,      /* `code` is the signal */
    PROGRAM_NOT_STARTED, /* `code` is errno */
    PROGRAM_TIMED_OUT
} ProgramEnd;

typedef struct {
    ProgramEnd end;
    int code;
    Buffer output, errors; /* at least the last mebibyte of each */
    double cpu_seconds;
} ProgramResult;

ProgramResult program_run(const ProgramRequest *request);
void program_result_free(ProgramResult *result);
