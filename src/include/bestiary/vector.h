/* Positions and rotations. Units are SI, z is up, and the ground is z = 0. */
#ifndef BESTIARY_VECTOR_H
#define BESTIARY_VECTOR_H

#include <math.h>

typedef struct {
    double x, y, z;
} BestiaryVector;

/* A unit quaternion. */
typedef struct {
    double w, x, y, z;
} BestiaryRotation;

static inline double bestiary_distance(BestiaryVector a, BestiaryVector b) {
    double x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return sqrt(x * x + y * y + z * z);
}

/* The distance as seen from above. */
static inline double bestiary_ground_distance(BestiaryVector a, BestiaryVector b) {
    a.z = b.z;
    return bestiary_distance(a, b);
}

#endif
