/* The measures of a flock over time. */
#pragma once

#include "flock/census.h"
#include "flock/flock.h"

/* Run files hold them in this order: only append. */
typedef enum {
    FLOCK_POLARISATION,
    FLOCK_MILLING,
    FLOCK_NEAREST_NEIGHBOUR,
    FLOCK_SPEED,
    FLOCK_SPREAD,
    FLOCK_COLLISIONS,
    FLOCK_SUBFLOCKS,
    FLOCK_OBSTACLE_HITS,
    FLOCK_PATH_DISTANCE,
    FLOCK_LEADER_DISTANCE,
    FLOCK_ARRIVALS,
    FLOCK_ARRIVAL_TIME,
    FLOCK_CATCHES,
    FLOCK_MEASURE_COUNT
} FlockMeasure;

extern const char *const flock_measure_names[FLOCK_MEASURE_COUNT];

/* Running means. A zeroed FlockMeter is empty. */
typedef struct {
    double sums[FLOCK_MEASURE_COUNT];
    int64_t counts[FLOCK_MEASURE_COUNT];
    Census census;
} FlockMeter;

/* Adds the moment that is in `meter->census`. */
void flock_meter_add_census(FlockMeter *meter, double link_distance);
void flock_meter_add_flock(FlockMeter *meter, const Flock *flock);

/* Fills in every measure, with NaN for those that do not apply. `flock`, unless NULL, gives the
 * ones that count events. */
void flock_meter_read(const FlockMeter *meter, const Flock *flock, double *measures);
void flock_meter_free(FlockMeter *meter);

/* Adds all agents, group by group, in the order of their slots. */
void census_of_flock(Census *census, const Flock *flock);
bool agent_touches_obstacle(const Scene *scene, const Agent *agent);
