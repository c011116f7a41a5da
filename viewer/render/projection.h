/* The matrix from the world to OpenGL's clip space. It is a file of its own because cglm and
 * base/vector.h both use the name vec3. */
#pragma once

typedef struct {
    float eye[3], forward[3];
    float slope_x, slope_y; /* tangents of half the field of view */
    float near, far;
} Projection;

void projection_matrix(Projection projection, float columns[16]);
