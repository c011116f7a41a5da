/* Chooses the trials to replay, and shares the page's room among them: first the champion's, each
 * beside its recording or the untuned values, then one for each of the cast. */
#include <stdlib.h>

#include "export/palette.h"
#include "report/clip.h"
#include "report/dossier.h"
#include "report/page.h"

enum { MOST_TRIALS = 16, CLIP_OVERHEAD = 200, STAGE_BYTES = 300000 };
enum { CHAMPION_CLIP_BYTES = 900000, CAST_CLIP_BYTES = 90000, CAST_BYTES = 2400000 };
static const double champion_share = 0.7; /* of the room, at most */
/* In steps of one boid, of which a core does a few million a second. */
static const double champion_work = 6e7, cast_work = 1.5e7, cast_clip_work = 2e6;

typedef enum { TAKE_SIMULATED, TAKE_RECORDED, TAKE_UNTUNED } TakeKind;

typedef struct {
    int64_t id;
    int trial;
    TakeKind kind;
} Take;

typedef struct {
    Dossier *dossier;
    json_t *clips, *stages;
    size_t room;
} Studio;

static bool open_take(Dossier *dossier, Take take, Trial **trial, Error *error) {
    Subject *subject = &dossier->subject;
    if (subject->individual.id != take.id) TRY(subject_select(subject, take.id, error));
    if (take.kind == TAKE_SIMULATED) return subject_open_trial(subject, take.trial, trial, error);
    const Task *task = dossier_task(dossier);
    const TrialRequest request = {.genome = task->untuned,
                                  .trial_seed = subject->individual.trial_seed,
                                  .index = take.trial,
                                  .recorded = take.kind == TAKE_RECORDED};
    return task->type->open(task, &request, trial, error);
}

/* Clips share their stages. Gives the index, or -1 if there is no room. */
static int place_stage(Studio *studio, const Stage *stage) {
    json_t *json = clip_stage(stage);
    if (page_size_of(json) > STAGE_BYTES) json_array_clear(json_object_get(json, "scenery"));
    const int count = (int)json_array_size(studio->stages);
    int index = 0;
    while (index < count && !json_equal(json, json_array_get(studio->stages, (size_t)index)))
        index++;
    const size_t size = page_size_of(json) + 1;
    if (index == count && size > studio->room) {
        index = -1;
    } else if (index == count) {
        studio->room -= size;
        json_array_append(studio->stages, json);
    }
    json_decref(json);
    return index;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool shoot(Studio *studio, Take take, ClipBudget *budget, Error *error) {
    static const char *const kinds[] = {"simulated", "recorded", "untuned"};
    Trial *trial = NULL;
    TRY(open_take(studio->dossier, take, &trial, error));
    const int stage = place_stage(studio, &trial->stage);
    const bool fits = stage >= 0 && studio->room > CLIP_OVERHEAD;
    budget->bytes = fits ? smaller(budget->bytes, studio->room - CLIP_OVERHEAD) : 0;
    json_t *clip = clip_record(trial, budget);
    if (!clip) return FAILURE(error, "the page has no room for it");
    json_object_update_new(clip,
                           json_pack("{s:I, s:i, s:s, s:i}", "id", (json_int_t)take.id, "trial",
                                     take.trial, "kind", kinds[take.kind], "stage", stage));
    studio->room -= smaller(page_size_of(clip) + 1, studio->room);
    json_array_append_new(studio->clips, clip);
    return true;
}

/* Where there are recordings, they are the better comparison, and only the first case is also
 * shown untuned. */
static int list_champion_takes(const Dossier *dossier, Take takes[3 * MOST_TRIALS]) {
    const Task *task = dossier_task(dossier);
    const int64_t id = dossier->champion.id;
    int count = 0;
    for (int trial = 0; trial < at_most(task->trial_count, MOST_TRIALS); trial++) {
        takes[count++] = (Take){id, trial, TAKE_SIMULATED};
        if (dossier->subject.experiment->lacks_plugin) continue;
        if (task->has_recording) takes[count++] = (Take){id, trial, TAKE_RECORDED};
        if (task->untuned.data && (trial == 0 || !task->has_recording))
            takes[count++] = (Take){id, trial, TAKE_UNTUNED};
    }
    return count;
}

static void shoot_champion(Studio *studio) {
    Take takes[3 * MOST_TRIALS];
    const int count = list_champion_takes(studio->dossier, takes);
    const size_t reserve = (size_t)((1 - champion_share) * (double)studio->room);
    double work = champion_work;
    for (int i = 0; i < count && studio->room > reserve; i++) {
        const double work_share = work / (count - i);
        ClipBudget budget = {smaller((studio->room - reserve) / (count - i), CHAMPION_CLIP_BYTES),
                             work_share};
        Error problem = {0};
        if (!shoot(studio, takes[i], &budget, &problem) && i == 0)
            dossier_note(studio->dossier, "The champion cannot be played: %s.", problem.message);
        work -= work_share - budget.work;
    }
}

static int by_priority(const void *a, const void *b) {
    const Casting *first = a, *second = b;
    if (first->priority != second->priority) return first->priority - second->priority;
    return (first->id > second->id) - (first->id < second->id);
}

static bool was_cast(const Casting *cast, int index) {
    for (int i = 0; i < index; i++)
        if (cast[i].id == cast[index].id) return true;
    return false;
}

/* One that cannot be replayed, as when its genome was not kept, is passed over: the page then
 * says so where it would have played. */
static void shoot_cast(Studio *studio) {
    Dossier *dossier = studio->dossier;
    Casting *cast = (void *)dossier->cast.data;
    const int count = (int)(dossier->cast.size / sizeof *cast);
    if (!count) return;
    qsort(cast, (size_t)count, sizeof *cast, by_priority);
    studio->room = smaller(studio->room, CAST_BYTES);
    double work = cast_work;
    int left = dossier->request->most_replays;
    for (int i = 0; i < count && left > 0 && studio->room > CAST_CLIP_BYTES && work > 0; i++) {
        if (cast[i].id == dossier->champion.id || was_cast(cast, i)) continue;
        ClipBudget budget = {CAST_CLIP_BYTES, cast_clip_work};
        left -= shoot(studio, (Take){.id = cast[i].id}, &budget, &(Error){0});
        work -= cast_clip_work - budget.work;
    }
}

static json_t *trial_names(const Task *task) {
    json_t *names = json_array();
    for (int i = 0; i < at_most(task->trial_count, MOST_TRIALS); i++) {
        const char *name = task->trial_names ? task->trial_names[i] : NULL;
        json_array_append_new(names, name ? dossier_text(name) : json_sprintf("trial %d", i));
    }
    return names;
}

static json_t *palette_json(void) {
    json_t *colours = json_array();
    for (int group = 0; group < PALETTE_SIZE; group++)
        json_array_append_new(colours, json_sprintf("#%06x", palette_hex(group)));
    return colours;
}

void chapter_footage(Dossier *dossier, size_t room) {
    const Task *task = dossier_task(dossier);
    if (!task) return;
    dossier_announce(dossier, "replaying the champion and its relatives");
    Studio studio = {dossier, json_array(), json_array(), room};
    shoot_champion(&studio);
    shoot_cast(&studio);
    json_object_set_new(dossier->data, "footage",
                        json_pack("{s:o, s:o, s:o, s:o}", "palette", palette_json(), "trials",
                                  trial_names(task), "stages", studio.stages, "clips",
                                  studio.clips));
}
