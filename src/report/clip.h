/* A trial's motion in as few bytes as a page can afford. page/player/clip.js reads it back. */
#pragma once

#include "base/task.h"

typedef struct {
    size_t bytes; /* of the clip's frames, as text */
    double work;  /* of simulating it, in steps of one boid */
} ClipBudget;

/* Plays the trial until it or the budget ends, closes it, and takes the work from the budget. A
 * large crowd is thinned out first. NULL if not even one frame fits. */
json_t *clip_record(Trial *trial, ClipBudget *budget);

/* The medium, the scenery and the names of the groups. */
json_t *clip_stage(const Stage *stage);
