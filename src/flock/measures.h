/* The measures of a flock over time. */
#pragma once

#include "flock/census.h"
#include "flock/flock.h"

extern const char *const flock_measure_names[FLOCK_MEASURE_COUNT];

/* A scene that is fitted to a recording in pixels is in pixels itself. "" for a pure number. */
const char *flock_measure_unit(FlockMeasure measure, bool in_pixels);

/* Running means. A zeroed FlockMeter is empty. */
typedef struct {
    double sums[FLOCK_MEASURE_COUNT];
    int64_t counts[FLOCK_MEASURE_COUNT];
    FlockCensus census;
} FlockMeter;

/* Adds the moment that is in `meter->census`. */
void flock_meter_add_census(FlockMeter *meter, double link_distance);
void flock_meter_add_flock(FlockMeter *meter, const Flock *flock);

/* Fills in every measure, with NaN for those that do not apply. `flock`, unless NULL, gives the
 * ones that count events. */
void flock_meter_read(const FlockMeter *meter, const Flock *flock, double *measures);
void flock_meter_free(FlockMeter *meter);

/* Adds all agents, group by group, in the order of their slots. */
void census_of_flock(FlockCensus *census, const Flock *flock);
bool agent_touches_obstacle(const FlockScene *scene, const Agent *agent);

/* What these settings would need for a measure to have a value; NULL if they have it. */
const char *flock_measure_lacks(const FlockSettings *settings, FlockMeasure measure, Arena *arena);
