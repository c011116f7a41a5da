/* A case made ready: its plan, the ways to its exits, and who comes. It is built once for an
 * experiment and shared by all trials, so it holds nothing that can be tuned. */
#pragma once

#include "base/track.h"
#include "pedestrian/field.h"
#include "pedestrian/measures.h"
#include "pedestrian/meter.h"
#include "pedestrian/settings.h"

enum { ANY_EXIT = -1 };

/* In a loop, these stand in for exits. */
enum { LOOP_FORWARD, LOOP_BACKWARD, LOOP_WAYS };

typedef struct {
    Region region;
    const FieldNode *field;
} Exit;

/* A start or a source. */
typedef struct {
    Region area;
    int group, exit;
} Party;

/* One person about to enter. */
typedef struct {
    double time;
    Vec2 position;
    int group, exit;
} Arrival;

typedef struct {
    const char *name;
    int index; /* among the cases */
    Region floor;
    double loop_length; /* 0 unless the ends are joined */
    Walls walls;        /* a loop's go on past its ends */
    FieldGrid grid;
    double clearance; /* that the field were made with */
    Exit *exits;
    int exit_count;
    Party *starts, *sources; /* as many as in the settings */
    Gauge gauge;

    Recording recording; /* of no trajectories if there is none */
    Arrival *arrivals;   /* one for each trajectory, in order of time */
    int recorded_group;
    bool has_figures;
    double figures[CROWD_MEASURE_COUNT]; /* recorded or stated; NaN for the others */

    Scenery *scenery;
    int scenery_count;
} Site;

/* `site` is zeroed, and must not move afterwards. Call site_release, also after a failure. */
bool site_prepare(const CrowdSettings *settings, int index, const Document *document,
                  Attachments *attachments, bool stored, Arena *arena, Site *site, Error *error);
void site_release(Site *site);
