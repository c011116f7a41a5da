/* Creatures and trials for the tests, from a few lines of YAML. */
#pragma once

#include "testing.h"

#include "creature/conditions.h"
#include "experiment/subject.h"

typedef struct {
    Experiment *experiment;
    const CreatureModel *model;
    Buffer genome;
    Creature creature;
    Status growth;
} Specimen;

/* "world.engine=NAME" for every specimen from now on; NULL leaves it to the experiment. */
void specimens_set_engine(const char *assignment);

/* `genome` has the keys of a genome file. */
Specimen *specimen_grow(const char *experiment, const char *genome);
Specimen *specimen_starter(const char *experiment, const char *name);
void specimen_free(Specimen *specimen);

/* A body that has not settled, alone in a world. */
typedef struct {
    World *world;
    Occupant *occupant;
    const OccupantState *state;
} Bench;

Bench specimen_bench(const Specimen *specimen);
Bench specimen_bench_on(const Specimen *specimen, const Engine *engine, const Ground *ground);

Score specimen_score(const Specimen *specimen, Effort effort, double stop_below);

/* Ticks with the same command for every muscle. */
void run_bench(Bench bench, int ticks, double command);

#define assert_near_vector(actual, expected, tolerance) \
    assert_near(vec3_length(vec3_sub(actual, expected)), 0, tolerance)
