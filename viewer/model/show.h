/* The show: who is on it, how they are set out, and the time. The window and the files both draw
 * this, and it needs no OpenGL. */
#pragma once

#include "viewer/model/actor.h"
#include "viewer/model/colouring.h"
#include "viewer/model/family.h"
#include "viewer/model/playback.h"
#include "viewer/model/verdict.h"

enum { MOST_SUBJECTS = 16, MOST_ACTORS = 2 * MOST_SUBJECTS };

/* One subject of the command line. */
typedef struct {
    Subject subject;
    const char *title; /* the user's own label, or NULL */
    Family family;
    bool follows_champion;
    Verdict verdict;
} Entry;

/* Which trials are played. Changing any of it starts them afresh. */
typedef struct {
    int trial;
    Role beside; /* what each subject has next to it; ROLE_SUBJECT for nothing */
    bool live;
    bool split; /* a pane for each, although they could race */
} Casting;

typedef enum { PANELS_NONE, PANELS_LABELS, PANELS_ALL } PanelChoice;

/* How they are drawn. */
typedef struct {
    PanelChoice panels;
    Colouring colouring; /* COLOURING_COUNT leaves it to the scene */
    bool trails, anatomy, close_up, help;
    bool plain; /* without the fine moving patterns that would swell a GIF */
    Orbit orbit;
} Look;

/* Actors that share a scene. */
typedef struct {
    int first, count;
    Shot shot; /* the automatic one */
    Camera camera;
} Pane;

typedef struct {
    Entry entries[MOST_SUBJECTS];
    int entry_count, selected;
    Casting casting;
    Actor actors[MOST_ACTORS];
    int actor_count;
    Pane panes[MOST_ACTORS];
    int pane_count;
    Look look;
    Playback playback;
    bool verifies; /* subjects are scored again */
} Show;

/* Start from a zeroed Show, add the subjects, then cast it. Free it also after a failure. */
bool show_add(Show *show, const char *name, const Overrides *overrides, const char *title,
              Error *error);
void show_free(Show *show);

/* Opens the trials, at time 0. On failure the show stays as it was. */
bool show_cast(Show *show, Casting casting, Error *error);

/* Puts another individual of its run in an entry's place. On failure the show stays as it was. */
bool show_select(Show *show, int entry, int64_t id, Error *error);

/* From now on, every subject on show gets a verdict. */
void show_verify(Show *show);

/* Brings the actors to the playback's time, or as near as they get by the wall-clock `deadline`. */
bool show_seek(Show *show, double deadline, Error *error);
bool show_has_arrived(const Show *show);

double show_duration(const Show *show); /* s, of the longest trial */

/* Shares the picture out among the panes, and aims their cameras. */
void show_lay_out(Show *show, Viewfinder view);

/* The actor that plays the selected subject itself, and its pane. */
const Actor *show_lead(const Show *show);
const Pane *show_lead_pane(const Show *show);

Colouring show_colouring(const Show *show, const Actor *actor);

/* What to call an actor. Lasts while the show is not changed. */
const char *show_name_of(const Show *show, const Actor *actor);

static inline const Task *entry_task(const Entry *entry) {
    return &entry->subject.experiment->task;
}

static inline bool entry_is_creature(const Entry *entry) {
    return !entry_task(entry)->untuned.data;
}
