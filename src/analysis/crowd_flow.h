/* How a crowd flowed, read from a trial's frames alone. So a simulation, a recording and a stored
 * track are all measured in the same way. */
#pragma once

#include "display/storeys.h"

/* A person passing a line for the first time, or leaving by an exit. Counted against time, these
 * give an N-t curve. */
typedef struct {
    double time; /* s */
    int32_t person;
    int group;
    int direction; /* across a line: 1 from its left to its right, seen from its start; else -1. At
                      an exit, 0 */
} FlowCrossing;

/* A point of the fundamental diagram: the means in a measuring area over one second. */
typedef struct {
    double time;    /* s, at its start */
    double density; /* people to a square metre */
    double speed;   /* m/s, along the floor */
} FlowSample;

/* A line, an exit or a measuring area. */
typedef struct {
    SceneryKind kind;
    const char *name;
    const Scenery *parts;
    int part_count;
    Buffer crossings; /* of FlowCrossing, in order of time; for a line or an exit */
    Buffer samples;   /* of FlowSample; for an area, in the seconds when someone was in it */
} FlowGauge;

typedef struct {
    double people, speeds; /* summed over the frames */
} DensityCell;

/* Square cells over the plan, row by row, for each storey in turn. */
typedef struct {
    Vec3 corner;
    double cell; /* m */
    int columns, rows;
    Storeys storeys;
    DensityCell *cells;
    int frames; /* in which anyone was in the building */
} DensityMap;

typedef struct {
    FlowGauge *gauges;
    int gauge_count;
    DensityMap map;
    double duration; /* s */
    bool whole;      /* false if the work ran out first */
    Arena arena;
} CrowdFlow;

/* Plays a trial of people on a floor plan until it ends, or until `*work` is spent, in steps of one
 * person. Cells are half a metre wide, or a multiple of that if there would be more than
 * `most_cells`. The result points into the trial's stage, so close the trial after using it. */
void crowd_flow_measure(Trial *trial, int most_cells, double *work, CrowdFlow *flow);
void crowd_flow_free(CrowdFlow *flow);

/* People to a square metre, as a mean over the time. */
static inline double density_map_at(const DensityMap *map, int index) {
    return map->frames ? map->cells[index].people / (map->frames * map->cell * map->cell) : 0;
}
