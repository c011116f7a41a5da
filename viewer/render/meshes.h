/* The triangles of each mesh. */
#pragma once

#include "viewer/scene/scene.h"

typedef struct {
    float position[3], normal[3];
} MeshVertex;

/* Triangles turn counter-clockwise as seen from outside. The caller frees both buffers. */
typedef struct {
    Buffer vertices; /* of MeshVertex */
    Buffer indices;  /* of uint16_t */
} MeshData;

MeshData mesh_build(MeshKind mesh);
