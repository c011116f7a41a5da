/* One trial of one creature: the loop of senses, brain and muscles, as its task sees it. */
#pragma once

#include "creature/creature.h"
#include "creature/world.h"

typedef struct {
    WorldSettings world;
    Vec3 light;    /* from the start of the centre of mass */
    uint64_t seed; /* for the task's own random numbers */
} Conditions;

/* After the task's own measures. */
enum { MEASURE_MASS, MEASURE_ENERGY, COMMON_MEASURE_COUNT };

typedef struct {
    BestiaryTrial public; /* first, so that the task's calls find the rest */
    const CreatureModel *model;
    const Creature *creature;
    Conditions conditions;
    World *world;
    BrainState brain;
    BestiaryCreatureState state;
    Status status;

    int ticks, last_tick;
    Vec3 *trail; /* the centre of mass at each tick that is scored */
    void *task_state;
    Random random;
    bool finished; /* its scoring; it can still be stepped */
    bool light_is_held;
    double fitness, scored_time; /* once finished */
    double measures[BESTIARY_MAX_MEASURES + COMMON_MEASURE_COUNT];
    Arena arena;
} Life;

/* Settles the creature, which outlives the trial. A void status ends the trial at once. */
void life_begin(Life *life, const CreatureModel *model, const Creature *creature,
                const Conditions *conditions);
void life_end(Life *life);

/* One control tick, unless the trial is void. */
void life_tick(Life *life);

/* Asks the task for the fitness so far, and ends the scoring with it. */
double life_fitness(Life *life);
void life_finish(Life *life);

/* Puts the trial's status, fitness, measures and cost in a score. */
void life_report(const Life *life, Score *score);
