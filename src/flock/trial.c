#include "flock/trial.h"

#include <stdlib.h>
#include <string.h>

#include "flock/camera.h"
#include "flock/recorded.h"

typedef struct {
    Trial trial;
    const FlockModel *model;
    const FlockSettings *settings;
    FlockScene scene;
    Flock *flock;
    int64_t measure_period; /* steps */
    FlockMeter meter;
    FlockCamera camera; /* if there is a recording to compare with */

    /* Made on first use, since a search never looks. */
    Shape *shapes;
    BestiaryAgent *agents;
    void *plugin_state;
    Arena arena;
} FlockTrial;

static double time_of(const FlockTrial *trial) {
    return (double)(trial->flock->step - trial->scene.warmup_steps) * trial->scene.tick;
}

/* Closes the gaps that agents who have left leave in an array by id. A gap has a negative id. */
static int close_gaps(void *items, int count, size_t size) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const char *item = (const char *)items + i * size;
        int id;
        memcpy(&id, item, sizeof id);
        if (id < 0) continue;
        if (kept != i) memcpy((char *)items + kept * size, item, size);
        kept++;
    }
    return kept;
}
_Static_assert(offsetof(Shape, id) == 0 && offsetof(BestiaryAgent, id) == 0, "close_gaps reads it");

static BestiaryFlock plugin_view(FlockTrial *trial) {
    const FlockScene *scene = &trial->scene;
    if (!trial->agents) {
        trial->agents = ARENA_NEW(&trial->arena, BestiaryAgent, scene->agent_count);
        trial->plugin_state = arena_new(&trial->arena, 1, trial->model->plugin->state_size + 1);
    }
    for (int id = 0; id < scene->agent_count; id++) trial->agents[id].id = -1;
    for (int g = 0; g < scene->group_count; g++) {
        const FlockGroup *group = &trial->flock->groups[g];
        for (int slot = 0; slot < group->count; slot++) {
            Agent agent = group_agent(group, slot);
            int id = group->first_id + (int)group->ids[slot];
            trial->agents[id] =
                (BestiaryAgent){id, g, agent.position, agent.velocity, agent.radius};
        }
    }
    return (BestiaryFlock){.time = time_of(trial),
                           .agents = trial->agents,
                           .agent_count =
                               close_gaps(trial->agents, scene->agent_count, sizeof(BestiaryAgent)),
                           .group_names = scene->group_names,
                           .group_count = scene->group_count,
                           .settings = trial->settings->plugin,
                           .state = trial->plugin_state};
}

static void take_measures(FlockTrial *trial) {
    flock_meter_add_flock(&trial->meter, trial->flock);
    const BestiaryFlockTask *plugin = trial->model->plugin;
    if (!plugin || !plugin->observe) return;
    BestiaryFlock view = plugin_view(trial);
    plugin->observe(&view);
}

static bool is_filmed(const FlockTrial *trial) {
    return trial->camera.frame_count > 0;
}

static bool anyone_left(const Flock *flock) {
    for (int g = 0; g < flock->scene->group_count; g++)
        if (flock->groups[g].count > 0) return true;
    return false;
}

static bool step(Trial *base) {
    FlockTrial *trial = (FlockTrial *)base;
    Flock *flock = trial->flock;
    int64_t left = trial->scene.step_count - flock->step;
    if (!flock->endless && (left <= 0 || !anyone_left(flock))) return false;
    flock_step(flock);
    if (flock->endless) return true;
    if (is_filmed(trial)) flock_camera_follow(&trial->camera, flock);
    /* Counted back from the end, so that the shortest trial is measured once. */
    if ((left - 1) % trial->measure_period == 0) take_measures(trial);
    return true;
}

static void observe(Trial *base, Frame *frame) {
    FlockTrial *trial = (FlockTrial *)base;
    const Flock *flock = trial->flock;
    const FlockScene *scene = &trial->scene;
    if (!trial->shapes) trial->shapes = ARENA_NEW(&trial->arena, Shape, scene->agent_count);
    census_of_flock(&trial->meter.census, flock);
    census_find_overlaps(&trial->meter.census);
    for (int id = 0; id < scene->agent_count; id++) trial->shapes[id].id = -1;
    for (int g = 0, index = 0; g < scene->group_count; g++) {
        const FlockGroup *group = &flock->groups[g];
        for (int slot = 0; slot < group->count; slot++, index++) {
            Agent agent = group_agent(group, slot);
            int id = group->first_id + (int)group->ids[slot];
            trial->shapes[id] =
                boid_shape(id, g, agent.position, agent.heading, agent.velocity, agent.radius);
            if (census_overlaps(&trial->meter.census, index))
                trial->shapes[id].state = STATE_TOUCHING;
        }
    }
    *frame = (Frame){.time = time_of(trial),
                     .shapes = trial->shapes,
                     .shape_count = close_gaps(trial->shapes, scene->agent_count, sizeof(Shape)),
                     .has_marker = flock->has_predator,
                     .marker = flock->predator};
}

static void place_predator(Trial *base, const Vec3 *position) {
    Flock *flock = ((FlockTrial *)base)->flock;
    flock->has_predator = position && isfinite(vec3_length(*position));
    if (!flock->has_predator) return;
    flock->predator = *position;
    if (flock->scene->settings->dimensions == 2) flock->predator.z = 0;
}

/* Where the film gives a measure, it is the one that compares with the recording's. */
static void read_film(const FlockTrial *trial, double *measures) {
    double filmed[FLOCK_MEASURE_COUNT];
    Error ignored; /* without headings, the measures are NaN */
    flock_recording_measures(&trial->camera.film, trial->model->heading_frames, filmed, &ignored);
    for (int m = 0; m <= FLOCK_SPREAD; m++) measures[m] = filmed[m];
}

static void judge(FlockTrial *trial, Score *outcome) {
    const FlockModel *model = trial->model;
    outcome->status = STATUS_OK;
    outcome->fitness = 0;
    outcome->steps = trial->flock->agent_steps;
    outcome->simulated_seconds = (double)trial->flock->step * trial->scene.tick;
    outcome->measure_count = model->measure_count;
    flock_meter_read(&trial->meter, trial->flock, outcome->measures);
    if (is_filmed(trial)) read_film(trial, outcome->measures);
    if (!model->plugin) return;
    double own[BESTIARY_MAX_MEASURES];
    for (int m = 0; m < BESTIARY_MAX_MEASURES; m++) own[m] = NAN;
    BestiaryFlock view = plugin_view(trial);
    double fitness = model->plugin->fitness(&view, own);
    for (int m = FLOCK_MEASURE_COUNT; m < model->measure_count; m++)
        outcome->measures[m] = own[m - FLOCK_MEASURE_COUNT];
    if (isfinite(fitness))
        outcome->fitness = fitness;
    else
        outcome->status = STATUS_BAD_FITNESS;
}

static void close_trial(Trial *base, Score *outcome) {
    FlockTrial *trial = (FlockTrial *)base;
    if (outcome) judge(trial, outcome);
    flock_camera_free(&trial->camera);
    flock_meter_free(&trial->meter);
    flock_free(trial->flock);
    arena_free(&trial->arena);
    free(trial);
}

static bool build_scene(const FlockModel *model, const FlockSettings *settings, Arena *arena,
                        FlockScene *scene, Error *error) {
    TRY(scene_build(settings, model->document, arena, scene, error));
    if (!model->recording) return true;
    double samples = flock_camera_sample_count(scene, model->recording->fps);
    if (samples <= RECORDING_MAX_SAMPLES) return true;
    return BAD_VALUE(model->document, "scene.duration", error,
                     "at the recording's frame rate a trial would have %.3g positions, and the "
                     "limit is %d: lower \"scene.duration\" or a group's \"count\"",
                     samples, RECORDING_MAX_SAMPLES);
}

bool flock_trial_check(const FlockModel *model, const FlockSettings *settings, Error *error) {
    Arena arena = {0};
    FlockScene scene;
    bool ok = build_scene(model, settings, &arena, &scene, error);
    arena_free(&arena);
    return ok;
}

bool flock_trial_open(const FlockModel *model, const FlockSettings *settings,
                      const TrialRequest *request, Trial **opened, Error *error) {
    static const TrialOps ops = {step, observe, place_predator, close_trial};
    FlockTrial *trial = NEW(FlockTrial, 1);
    *trial = (FlockTrial){.model = model, .settings = settings};
    FlockScene *scene = &trial->scene;
    if (!build_scene(model, settings, &trial->arena, scene, error)) {
        close_trial(&trial->trial, NULL);
        return false;
    }
    if (request->endless) scene->warmup_steps = 0;
    trial->trial = (Trial){&ops, scene_stage(scene, &trial->arena)};
    trial->measure_period =
        llround(fmax(1, settings->scene.step_rate / settings->scene.measure_rate));
    trial->flock = flock_create(scene, request->trial_seed);
    trial->flock->endless = request->endless;
    while (trial->flock->step < scene->warmup_steps) flock_step(trial->flock);
    if (model->recording && !request->endless) {
        flock_camera_start(&trial->camera, scene, model->recording->fps);
        flock_camera_follow(&trial->camera, trial->flock);
    }
    *opened = &trial->trial;
    return true;
}
