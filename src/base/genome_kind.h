/* What a search needs to know about genomes. Outside their own module, genomes are opaque bytes:
 * the compact form that also goes to workers and into the run file. */
#pragma once

#include "base/document.h"
#include "base/random.h"

/* Each function gets `context` first. Parents have passed `check`; children are appended to an
 * empty buffer. */
typedef struct {
    const char *name; /* "creature" or "parameters" */
    const void *context;
    const struct ParameterSpace
        *space; /* if a genome is one value for each tuned setting; or NULL */

    void (*random)(const void *context, Random *random, Buffer *child);
    void (*mutate)(const void *context, Random *random, Bytes parent, Buffer *child);
    void (*cross)(const void *context, Random *random, Bytes a, Bytes b, Buffer *child);
    void (*graft)(const void *context, Random *random, Bytes a, Bytes b, Buffer *child);
    /* Optional: a mutation of values only, which keeps the structure. If `away_from` is not empty,
     * it is a relative whose differences from the parent suggest a direction. */
    void (*refine)(const void *context, Random *random, Bytes parent, Bytes away_from,
                   Buffer *child);

    /* 0 for equal genomes, and about 1 for unrelated ones. */
    double (*distance)(const void *context, Bytes a, Bytes b);

    /* For bytes from a file. */
    bool (*check)(const void *context, Bytes genome, Error *error);

    /* Add this kind's keys to a genome file's object, and read them back, ignoring the keys that
     * every genome file has (`format`, `task`, `fitness`, ...). */
    void (*to_json)(const void *context, Bytes genome, json_t *object);
    bool (*from_json)(const void *context, const Document *file, Buffer *genome, Error *error);

    /* Appends a short phrase, such as "+1 node, 3 weights". */
    void (*describe_change)(const void *context, Bytes parent, Bytes child, Buffer *text);
} GenomeKind;
