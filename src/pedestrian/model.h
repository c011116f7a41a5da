/* Pedestrian models. A model turns what one person sees into a velocity; walls, routes, arrivals
 * and measures are the same for all. */
#pragma once

#include "pedestrian/neighbours.h"

/* What one person meets in one step. */
typedef struct {
    const Neighbours *neighbours;
    int place; /* the person's own among them */
    const NearWalls *walls;
    double step; /* s */
    Random *random;
    bool wide_vectors; /* the processor has AVX2; the result is the same without */
} Surroundings;

typedef struct {
    const Setting *rows;
    int reach; /* the row that says how far a person sees */
    /* The longest step in seconds that is stable for these values. */
    double (*longest_step)(const ModelSettings *settings);
    /* Called once, when the person has entered. */
    void (*enter)(Person *person, Random *random);
    /* Sets the person's velocity, `touching` and `state`. */
    void (*move)(Person *person, const Surroundings *around);
} PedestrianModel;

extern const PedestrianModel social_force_model, hidac_model;
extern const Setting social_force_rows[], hidac_rows[];
