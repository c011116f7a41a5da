/* A clip: a trial's motion, its colours and its camera, in as few bytes as a page can afford. The
 * page only draws what it is given, so a scene looks as it does in the viewer. */
#pragma once

#include "display/frame_cache.h"

typedef struct {
    size_t bytes; /* of the clip's frames, as text */
    double work;  /* of simulating it, in steps of one boid */
} ClipBudget;

/* The colours of all of a page's clips. Start with {json_array(), json_object()}. */
typedef struct {
    json_t *list;    /* of "#rrggbb" */
    json_t *numbers; /* each colour's place in that list */
} ClipColours;

enum { CLIP_COLOURS_BYTES = 45000 }; /* the list takes no more than this in the page */

typedef struct {
    json_t *json;  /* NULL if not even one frame fits */
    json_t *stage; /* what it may share with other clips: the scenery and its colours */
} Clip;

/* Plays the trial until it or the budget ends, and takes the work from the budget. A large crowd is
 * thinned out first. The caller releases both parts of the clip. */
bool clip_record(TrialSource source, ClipBudget *budget, ClipColours *colours, Clip *clip,
                 Error *error);
