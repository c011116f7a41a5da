/* A crowd on one floor plan: people enter, walk as their model says, and leave. */
#pragma once

#include "pedestrian/model.h"
#include "pedestrian/site.h"

typedef struct {
    const Signpost *signposts;
    bool open;
    int departures; /* since routes were last reviewed */
    double outflow; /* 1/s, lately */
} Door;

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

    Person *people; /* those on the floor, in no fixed order */
    int count, capacity;
    int total, entered; /* all who will ever come, and those who have */
    int *emitted;       /* by each source */
    int next_recorded;
    Neighbours neighbours;

    Door doors[MAX_EXITS];
    Departures departures;
} Crowd;

/* Keeps the site and the settings. Fails only if the people do not fit; `*crowded` is then the
 * start that found no room. Call crowd_close, also after a failure. */
bool crowd_open(Crowd *crowd, const Site *site, const CrowdSettings *settings, uint64_t seed,
                int *crowded, Error *error);
void crowd_close(Crowd *crowd);

/* Advances by one frame. */
void crowd_tick(Crowd *crowd);

static inline double crowd_time(const Crowd *crowd) {
    return (double)crowd->ticks * crowd->tick;
}

/* Brings `neighbours` up to date. */
void crowd_sort(Crowd *crowd);

/* The way from a point to an exit. */
Way crowd_way(const Crowd *crowd, int exit, Vec2 point);

const PedestrianModel *pedestrian_model(ModelName name);
