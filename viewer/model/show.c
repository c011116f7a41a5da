#include "viewer/model/show.h"

#include <string.h>

#include "base/file.h"
#include "viewer/model/extent.h"
#include "viewer/model/framing.h"

static const size_t KEPT_FRAMES_BUDGET = 256 * MEBIBYTE; /* for all actors together */
static const double BEST_PANE_ASPECT = 1.3;

bool show_add(Show *show, const char *name, const Overrides *overrides, const char *title,
              Error *error) {
    if (show->entry_count == MOST_SUBJECTS)
        return BAD_INPUT(error, "at most %d subjects can be shown at once", MOST_SUBJECTS);
    Entry *entry = &show->entries[show->entry_count];
    Overrides lenient = *overrides;
    lenient.inspect_only =
        true; /* without its plugin, a run still has its champion's stored track */
    TRY(subject_load(name, &lenient, &entry->subject, error));
    show->entry_count++;
    entry->title = title;
    const char *run_path = entry->subject.run_path;
    entry->follows_champion = run_path && strcmp(run_path, name) == 0;
    return family_open(&entry->family, run_path, error);
}

static void close_actors(Actor *actors, int count) {
    for (int i = 0; i < count; i++) actor_close(&actors[i]);
}

void show_free(Show *show) {
    close_actors(show->actors, show->actor_count);
    for (int i = 0; i < show->entry_count; i++) {
        verdict_cancel(&show->entries[i].verdict);
        family_close(&show->entries[i].family);
        subject_free(&show->entries[i].subject);
    }
}

static bool can_cast(const Entry *entry, Casting casting, Error *error) {
    const char *label = entry->subject.label;
    if (entry->subject.experiment->lacks_plugin && (casting.live || casting.beside != ROLE_SUBJECT))
        return BAD_INPUT(error, "%s needs its plugin for that; name it with --plugin", label);
    if (casting.beside == ROLE_UNTUNED && entry_is_creature(entry))
        return BAD_INPUT(error, "%s is a creature; only flocks and crowds have untuned values",
                         label);
    if (casting.beside == ROLE_RECORDED && !entry_task(entry)->has_recording)
        return BAD_INPUT(error, "%s has no recording to show", label);
    if (casting.live && casting.beside == ROLE_RECORDED)
        return BAD_INPUT(error, "a recording cannot be shown live");
    if (casting.live && !entry_task(entry)->takes_marker)
        return BAD_INPUT(error, "%s cannot go live: that needs a light follower or a flock", label);
    return true;
}

static bool open_actor(const Show *show, int index, Role role, Casting casting, Actor *actor,
                       Error *error) {
    const Entry *entry = &show->entries[index];
    const Task *task = entry_task(entry);
    int actor_count = show->entry_count * (casting.beside == ROLE_SUBJECT ? 1 : 2);
    ReelSource source = {
        .subject = &entry->subject,
        .role = role,
        .trial = casting.trial < task->trial_count ? casting.trial : 0,
        .live = casting.live,
        .budget = KEPT_FRAMES_BUDGET / (size_t)actor_count,
    };
    bool opened = actor_open(actor, &source, error);
    actor->entry = index;
    if (!opened) error_prefix(error, "%s", entry->subject.label);
    return opened;
}

/* Creatures race if they share a medium and no light leads them astray. */
static bool can_race(const Show *show) {
    Medium medium = actor_medium(&show->actors[0]);
    for (int i = 0; i < show->actor_count; i++)
        if (actor_medium(&show->actors[i]) != medium || show->actors[i].frame.has_marker)
            return false;
    return medium_has_creatures(medium) && show->actor_count > 1;
}

static void make_panes(Show *show) {
    bool race = !show->casting.split && can_race(show);
    if (race) actors_line_up(show->actors, show->actor_count);
    show->pane_count = race ? 1 : show->actor_count;
    for (int i = 0; i < show->pane_count; i++)
        show->panes[i] = (Pane){.first = i, .count = race ? show->actor_count : 1};
}

bool show_cast(Show *show, Casting casting, Error *error) {
    for (int i = 0; i < show->entry_count; i++) TRY(can_cast(&show->entries[i], casting, error));
    Actor actors[MOST_ACTORS];
    int count = 0;
    bool opened = true;
    for (int i = 0; i < show->entry_count && opened; i++) {
        if (casting.beside != ROLE_SUBJECT)
            opened = open_actor(show, i, casting.beside, casting, &actors[count++], error);
        opened = opened && open_actor(show, i, ROLE_SUBJECT, casting, &actors[count++], error);
    }
    if (!opened) {
        close_actors(actors, count);
        return false;
    }
    close_actors(show->actors, show->actor_count);
    memcpy(show->actors, actors, (size_t)count * sizeof *actors);
    show->actor_count = count;
    show->casting = casting;
    make_panes(show);
    playback_seek(&show->playback, 0, 0);
    return true;
}

/* A crowd with no stored fitness may be huge, and is not scored just to fill in a number. */
static void verify(Entry *entry) {
    if (entry->subject.experiment->lacks_plugin) return;
    if (entry->subject.has_fitness || entry_is_creature(entry))
        verdict_start(&entry->verdict, &entry->subject);
}

void show_verify(Show *show) {
    show->verifies = true;
    for (int i = 0; i < show->entry_count; i++) verify(&show->entries[i]);
}

bool show_select(Show *show, int index, int64_t id, Error *error) {
    Entry *entry = &show->entries[index];
    int64_t before = entry->subject.individual.id;
    TRY(subject_select(&entry->subject, id, error));
    if (!show_cast(show, show->casting, error)) {
        subject_select(&entry->subject, before, &(Error){0});
        return false;
    }
    entry->follows_champion = id == entry->family.summary.champion;
    if (show->verifies) verify(entry);
    return true;
}

bool show_seek(Show *show, double deadline, Error *error) {
    for (int i = 0; i < show->actor_count; i++)
        TRY(actor_seek(&show->actors[i], show->playback.time, deadline, error));
    show->playback.time = fmin(show->playback.time, show_duration(show));
    return true;
}

bool show_has_arrived(const Show *show) {
    for (int i = 0; i < show->actor_count; i++)
        if (!reel_holds(show->actors[i].reel, show->playback.time)) return false;
    return true;
}

double show_duration(const Show *show) {
    double longest = 0;
    for (int i = 0; i < show->actor_count; i++)
        longest = fmax(longest, reel_duration(show->actors[i].reel));
    return longest;
}

/* Prefers well-shaped panes, then full rows. */
static int columns_for(int count, Rectangle area) {
    int best = 1;
    double least = INFINITY;
    for (int columns = 1; columns <= count; columns++) {
        int rows = (count + columns - 1) / columns;
        double aspect = (double)area.width * rows / (area.height * columns);
        double cost = fabs(log(aspect / BEST_PANE_ASPECT)) + 2.0 * (rows * columns - count) / count;
        if (cost < least) best = columns;
        least = fmin(least, cost);
    }
    return best;
}

static Rectangle pane_area(int index, int count, Rectangle area) {
    int columns = columns_for(count, area), rows = (count + columns - 1) / columns;
    int row = index / columns, column = index % columns;
    if (row == rows - 1) columns = count - row * columns;
    int left = area.width * column / columns, top = area.height * row / rows;
    return (Rectangle){area.x + left, area.y + top, area.width * (column + 1) / columns - left,
                       area.height * (row + 1) / rows - top};
}

void show_lay_out(Show *show, Viewfinder view) {
    /* Beside a recording that has no scenery, an overview of the simulation's would be another
     * scale. */
    bool bare_recording =
        show->casting.beside == ROLE_RECORDED && !reel_stage(show->actors->reel)->scenery_count;
    bool close_up = show->look.close_up != bare_recording;
    for (int i = 0; i < show->pane_count; i++) {
        Pane *pane = &show->panes[i];
        const Actor *actors = &show->actors[pane->first];
        const Actor *followed = pane->count > 1 ? show_lead(show) : actors;
        Rectangle own = pane_area(i, show->pane_count, view.area);
        Viewfinder finder = {
            own, .top = own.y == view.area.y ? view.top : 0,
            .bottom = own.y + own.height == view.area.y + view.area.height ? view.bottom : 0};
        pane->shot = framing_shot(actors, pane->count, close_up ? followed : NULL, finder);
        pane->camera =
            camera_of(pane->shot, show->look.orbit, medium_has_ground(actor_medium(actors)), own);
    }
}

static int lead_index(const Show *show) {
    return show->casting.beside == ROLE_SUBJECT ? show->selected : 2 * show->selected + 1;
}

const Actor *show_lead(const Show *show) {
    return &show->actors[lead_index(show)];
}

const Pane *show_lead_pane(const Show *show) {
    return &show->panes[show->pane_count > 1 ? lead_index(show) : 0];
}

Colouring show_colouring(const Show *show, const Actor *actor) {
    Colouring chosen = show->look.colouring;
    return chosen < COLOURING_COUNT ? chosen : colouring_for(reel_stage(actor->reel));
}

const char *show_name_of(const Show *show, const Actor *actor) {
    const Entry *entry = &show->entries[actor->entry];
    if (actor->role != ROLE_SUBJECT) return actor->role == ROLE_UNTUNED ? "untuned" : "recorded";
    if (entry->title) return entry->title;
    if (show->entry_count == 1 && show->casting.beside != ROLE_SUBJECT)
        return show->casting.beside == ROLE_UNTUNED ? "tuned" : "simulated";
    return entry->subject.label;
}
