/* Scoring a flock with your own code. A plugin defines
 *
 *     BESTIARY_EXPORT const BestiaryFlockTask bestiary_flock_task = {...};
 *
 * and an experiment names its path under `task`. Scene, groups, `tune` and `goal` are those of the
 * task `flock`. The plugin's fitness is added to that of the goals, and goals may name its
 * measures. To keep runs repeatable, hold all that changes in `state`. */
#ifndef BESTIARY_FLOCK_TASK_H
#define BESTIARY_FLOCK_TASK_H

#include <stddef.h>

#include "plugin.h"
#include "vector.h"

typedef struct {
    int id;    /* stays the same through a trial */
    int group; /* its place under `groups`, from 0 */
    BestiaryVector position, velocity;
    double radius;
} BestiaryAgent;

/* One moment of a trial. It lasts only for the call that it is passed to. */
typedef struct {
    double time;                 /* s since the warm-up */
    const BestiaryAgent *agents; /* those that are still in the scene, in order of id */
    int agent_count;
    const char *const *group_names;
    int group_count;
    const double *settings; /* the plugin's own, in the order of their declaration */
    void *state;            /* `state_size` bytes, zeroed at the start of each trial */
} BestiaryFlock;

typedef struct BestiaryFlockTask {
    BestiaryTaskInfo info;
    size_t state_size;

    /* Optional: called after the warm-up, `scene.measure_rate` times a second. */
    void (*observe)(const BestiaryFlock *flock);

    /* At the end of a trial. Higher is better. `measures` has a place for each of the names in
     * `info`, and arrives full of NaN. */
    double (*fitness)(const BestiaryFlock *flock, double *measures);
} BestiaryFlockTask;

#endif
