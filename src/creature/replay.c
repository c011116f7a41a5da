#include "creature/replay.h"

#include <stdlib.h>
#include <string.h>

#include "creature/scoring.h"
#include "genome/graph_json.h"

typedef struct {
    Trial trial;
    Creature creature;
    Life life;
    int last_tick; /* 0 for no end */
    Shape shapes[MAX_PARTS];
    double *channels;
    double time;
} Replay;

/* Frames are captured as they come, so that one which voids the trial is never shown. */
static void capture(Replay *replay) {
    const Body *body = &replay->creature.body;
    const Life *life = &replay->life;
    const WorldState *world = world_state(life->world);
    int signals = replay->creature.brain.count;
    double *targets = replay->channels + signals, *angles = targets + body->freedom_count;
    memcpy(replay->channels, life->brain.values, signals * sizeof(double));
    memcpy(angles, world->angles, body->freedom_count * sizeof(double));
    for (int p = 0; p < body->part_count; p++) {
        const Part *part = &body->parts[p];
        replay->shapes[p] =
            (Shape){.id = p,
                    .group = (int16_t)part->node,
                    .form = FORM_BOX,
                    .state = world->parts[p].on_ground ? STATE_TOUCHING : STATE_NORMAL,
                    .position = world->parts[p].position,
                    .rotation = world_part_rotation(life->world, p),
                    .size = part->size,
                    .velocity = world->parts[p].velocity};
        for (int i = 0; i < part->freedoms; i++) {
            int freedom = part->first_freedom + i;
            targets[freedom] = part_target(part, i, life->brain.values[FIRST_EFFECTOR + freedom]);
        }
    }
    replay->time = life->state.time;
}

static bool step(Trial *trial) {
    Replay *replay = (Replay *)trial;
    if (replay->last_tick && replay->life.ticks == replay->last_tick) return false;
    life_tick(&replay->life);
    if (replay->life.status != STATUS_OK) return false;
    capture(replay);
    return true;
}

static void observe(Trial *trial, Frame *frame) {
    const Replay *replay = (const Replay *)trial;
    *frame = (Frame){.time = replay->time,
                     .shapes = replay->shapes,
                     .shape_count = replay->creature.body.part_count,
                     .channels = replay->channels,
                     .has_marker = creature_has_light(replay->life.model),
                     .marker = replay->life.state.light};
}

static void place_marker(Trial *trial, const Vec3 *position) {
    Life *life = &((Replay *)trial)->life;
    life->light_is_held = position != NULL;
    if (position && isfinite(vec3_length(*position))) life->state.light = *position;
}

static void close_replay(Trial *trial, Score *outcome) {
    Replay *replay = (Replay *)trial;
    if (outcome) {
        *outcome = (Score){0};
        life_finish(&replay->life);
        life_report(&replay->life, outcome);
    }
    life_end(&replay->life);
    creature_free(&replay->creature);
    free(replay);
}

static const char *name_signal(const Signal *signal, Arena *arena) {
    if (signal->role == ROLE_CONSTANT) return "one";
    if (signal->role == ROLE_EFFECTOR)
        return arena_print(arena, "part.%d.effector.%d", signal->part, signal->index);
    Input input = {
        .source = FROM_SELF, .kind = (uint8_t)signal->kind, .index = (uint8_t)signal->index};
    Buffer own = {0};
    graph_name_signal(&input, signal->part, &own);
    const char *name = signal->part == CENTRE
                           ? arena_print(arena, "centre.%s", buffer_text(&own))
                           : arena_print(arena, "part.%d.%s", signal->part, buffer_text(&own));
    buffer_free(&own);
    return name;
}

static void set_stage(Replay *replay) {
    Creature *creature = &replay->creature;
    const Body *body = &creature->body;
    Arena *arena = &creature->arena;
    int count = creature->brain.count + 2 * body->freedom_count, nodes = 0;
    const char **channels = ARENA_NEW(arena, const char *, count);
    const char **groups = ARENA_NEW(arena, const char *, MAX_NODES);
    const char **targets = channels + creature->brain.count,
               **angles = targets + body->freedom_count;
    for (int i = 0; i < creature->brain.count; i++)
        channels[i] = name_signal(&creature->brain.signals[i], arena);
    for (int p = 0; p < body->part_count; p++) {
        const Part *part = &body->parts[p];
        for (; nodes <= part->node; nodes++) groups[nodes] = arena_print(arena, "node %d", nodes);
        for (int i = 0; i < part->freedoms; i++) {
            targets[part->first_freedom + i] = arena_print(arena, "target.%d.%d", p, i);
            angles[part->first_freedom + i] = arena_print(arena, "angle.%d.%d", p, i);
        }
    }
    replay->channels = ARENA_NEW(arena, double, count);
    bool on_land = replay->life.model->definition->medium == BESTIARY_LAND;
    replay->trial.stage = (Stage){.medium = on_land ? MEDIUM_LAND : MEDIUM_WATER,
                                  .tick = TICK,
                                  .duration = replay->life.state.duration,
                                  .channel_names = channels,
                                  .channel_count = count,
                                  .group_names = groups,
                                  .group_count = nodes};
}

bool replay_open(const Task *task, const TrialRequest *request, Trial **trial, Error *error) {
    static const TrialOps ops = {step, observe, place_marker, close_replay};
    const CreatureModel *model = task->model;
    if (request->recorded) return BAD_INPUT(error, "a creature has no recording");
    if (request->index < 0 || request->index >= task->trial_count)
        return BAD_INPUT(error, "there is no trial %d; this task has %d, counted from 0",
                         request->index, task->trial_count);
    Replay *replay = NEW(Replay, 1);
    Status status = creature_grow(model, request->genome, 0, &replay->creature);
    if (status != STATUS_OK) {
        creature_free(&replay->creature);
        free(replay);
        return BAD_INPUT(error, "the creature cannot be grown: %s", status_meaning(status));
    }
    Conditions conditions =
        scoring_conditions(model, &(Job){.trial_seed = request->trial_seed}, 0, request->index);
    life_begin(&replay->life, model, &replay->creature, &conditions);
    replay->trial.ops = &ops;
    replay->last_tick = request->endless ? 0 : (int)round(conditions.world.duration / TICK);
    if (replay->life.status == STATUS_NOT_FINITE) {
        close_replay(&replay->trial, NULL);
        return BAD_INPUT(error, "the creature cannot be shown: %s",
                         status_meaning(STATUS_NOT_FINITE));
    }
    set_stage(replay);
    capture(replay);
    *trial = &replay->trial;
    return true;
}
