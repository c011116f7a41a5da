/* The binary glTF 2.0 container: a JSON tree, and one buffer of floats that it refers to. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/buffer.h"

typedef struct {
    json_t *root;
    Buffer binary;
} Glb;

typedef enum {
    GLB_TIMES,     /* one number each */
    GLB_VECTORS,   /* three, for an animation */
    GLB_ROTATIONS, /* four: x, y, z, w */
    GLB_VERTICES   /* three, for a mesh */
} GlbContent;

Glb glb_create(void);
void glb_free(Glb *glb);

/* Appends to a top-level list, such as "nodes", and gives the index. Takes over the reference. */
int glb_add(Glb *glb, const char *list, json_t *item);

/* `floats` were written by buffer_put_float, and are not empty. Gives the accessor's index. */
int glb_add_accessor(Glb *glb, GlbContent content, Bytes floats);

void glb_write(Glb *glb, FILE *out);
