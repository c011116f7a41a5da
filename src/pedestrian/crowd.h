/* The state of a crowd during a trial, and the operations on it that models and routing share.
 * simulation.h is what runs it. */
#pragma once

#include "agents/values.h"
#include "pedestrian/neighbours.h"
#include "pedestrian/site.h"

typedef struct {
    const FieldNode *field;
    bool open;
    int departures; /* since routes were last reviewed */
    double outflow; /* 1/s, lately */
} ExitState;

/* Of those who have left. */
typedef struct {
    int count, fallen, panicking, rerouted;
    double last_time, travel_times;
} Departures;

typedef struct {
    const Site *site;
    const CrowdSettings *settings;
    const CaseSettings *written;
    uint64_t seed;
    Random random;
    Arena arena;

    double tick, step; /* s */
    int substeps;
    int64_t ticks, agent_steps;
    float reach;
    bool wide_vectors;
    ValueRows model_values[MAX_GROUPS];
    bool uses_model[MODEL_COUNT];
    void *model_states[MODEL_COUNT];

    Person *people; /* those on the floor, in no fixed order */
    int count, capacity;
    int total, entered; /* all who will ever come, and those who have */
    int *emitted;       /* by each source */
    int next_recorded;
    Neighbours neighbours;

    ExitState exits[MAX_EXITS];
    Departures departures;
} Crowd;

static inline double crowd_time(const Crowd *crowd) {
    return (double)crowd->ticks * crowd->tick;
}

/* Brings `neighbours` up to date. */
void crowd_sort(Crowd *crowd);

/* The way from a point to an exit. */
Way crowd_way(const Crowd *crowd, int exit, Vec2 point);

/* The person's exit, if it is open and within WALLS_REACH; else NULL. */
const Region *crowd_exit_near(const Crowd *crowd, const Person *person);

/* Moves a person by their velocity for one step, sliding along any wall in the way, and notes if
 * they have left. No wall is nearer than `clearance`, which may be 0 if that is not known. */
void crowd_move(Crowd *crowd, Person *person, double clearance);
