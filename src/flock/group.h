/* The agents of one group, as a column of floats for each quantity. The columns are kept in the
 * order of the group's grid, so an agent's slot changes as it moves; its id does not. */
#pragma once

#include "agents/grid.h"
#include "agents/values.h"
#include "agents/vectors.h"
#include "flock/scene.h"

enum { RULE_SEPARATION, RULE_ALIGNMENT, RULE_COHESION, RULE_COUNT };

enum { MAX_VARIED = BEHAVIOUR_NUMBERS * BEHAVIOUR_COUNT };
_Static_assert(MAX_VARIED + 3 * BEHAVIOUR_COUNT + 24 <= MAX_AGENT_COLUMNS, "every column has room");

typedef struct {
    Quantity weight, distance;
    Quantity least_cosine; /* of the angle, times its own size: so a test needs no square root */
} Rule;

typedef struct {
    const Distribution *distribution;
    float *column;
} Varied;

typedef struct {
    const GroupPlan *plan;
    int count;    /* agents that are still in the scene */
    int first_id; /* ids run on through the groups */
    float *ids;   /* within the group; a float holds every one exactly */
    float *position[3], *velocity[3];
    float *heading[3];                 /* a unit vector, which an agent keeps while it stands */
    float *force[3];                   /* held between decisions */
    float *memory[BEHAVIOUR_COUNT][3]; /* a vector for each behaviour that `remembers` */
    float *arrived;                    /* 1 or 0; NULL without a destination */
    float *phases; /* an agent thinks when its own is the group's; NULL if that is always */
    float phase;
    Quantity radius, min_speed, max_speed, max_force;
    Rule rules[RULE_COUNT];
    bool flocks;   /* some rule has a weight */
    bool *leaving; /* for each slot: to be removed */
    Grid grid;

    Varied varied[MAX_VARIED]; /* the behaviours' numbers that differ between agents */
    int varied_count;
    AgentColumns table; /* all the columns that move with an agent */
    float reach;        /* of most searches among these agents */
} FlockGroup;

/* One agent, read out of the columns. */
typedef struct {
    const FlockGroup *group;
    int slot;
    Vec3 position, velocity, heading;
    double radius, max_speed;
} Agent;

/* Draws the agents, and starts them. The group may not move in memory. The columns are in the
 * arena, and group_free releases the rest. */
void group_create(FlockGroup *group, const FlockScene *scene, int index, uint64_t seed,
                  Arena *arena);
void group_free(FlockGroup *group);

/* Puts an agent at a random start. */
void group_start_agent(FlockGroup *group, const FlockScene *scene, int slot, Random *random);

/* Rebuilds the grid after the agents have moved. */
void group_sort(FlockGroup *group);

/* Removes those that are `leaving`. */
void group_sweep(FlockGroup *group);

/* The agent's own draw of one of its behaviours' numbers. */
double agent_number(const Agent *agent, const Distribution *distribution);

static inline Vec3 columns_get(float *const columns[3], int slot) {
    return vec3(columns[0][slot], columns[1][slot], columns[2][slot]);
}

static inline void columns_set(float *const columns[3], int slot, Vec3 v) {
    columns[0][slot] = (float)v.x;
    columns[1][slot] = (float)v.y;
    columns[2][slot] = (float)v.z;
}

static inline Agent group_agent(const FlockGroup *group, int slot) {
    return (Agent){group,
                   slot,
                   columns_get(group->position, slot),
                   columns_get(group->velocity, slot),
                   columns_get(group->heading, slot),
                   quantity_at(group->radius, slot),
                   quantity_at(group->max_speed, slot)};
}

/* A unit vector, uniform on the circle or the sphere. */
Vec3 random_direction(Random *random, int dimensions);
