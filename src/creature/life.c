#include "creature/life.h"

#include "creature/settle.h"

static Life *life_of(BestiaryTrial *trial) {
    return (Life *)trial;
}

static const BestiaryCreatureState *call_creature(BestiaryTrial *trial) {
    return &life_of(trial)->state;
}

static BestiaryPartState call_part(BestiaryTrial *trial, int index) {
    const Life *life = life_of(trial);
    if (index < 0 || index >= life->state.part_count) return (BestiaryPartState){.parent = -1};
    const Part *part = &life->creature->body.parts[index];
    const PartState *state = &world_state(life->world)->parts[index];
    return (BestiaryPartState){.position = state->position,
                               .velocity = state->velocity,
                               .size = part->size,
                               .rotation = world_part_rotation(life->world, index),
                               .mass = part->mass,
                               .parent = part->parent,
                               .on_ground = state->on_ground,
                               .contacts = state->contacts};
}

static BestiaryVector call_centre_at(BestiaryTrial *trial, double time) {
    const Life *life = life_of(trial);
    return life->trail[(int)clamp(round(time / TICK), 0, life->ticks)];
}

static double call_setting(BestiaryTrial *trial, int index) {
    bool known = index >= 0 && index < BESTIARY_MAX_SETTINGS;
    return known ? life_of(trial)->model->own_settings[index] : NAN;
}

static double call_random(BestiaryTrial *trial) {
    return random_uniform(&life_of(trial)->random);
}

static void call_measure(BestiaryTrial *trial, int index, double value) {
    Life *life = life_of(trial);
    if (index >= 0 && index < life->model->own_measure_count) life->measures[index] = value;
}

static void call_move_light(BestiaryTrial *trial, BestiaryVector position) {
    Life *life = life_of(trial);
    if (!life->light_is_held && isfinite(vec3_length(position))) life->state.light = position;
}

static void call_finish(BestiaryTrial *trial) {
    Life *life = life_of(trial);
    life->last_tick = life->ticks;
}

static const BestiaryTrialCalls calls = {BESTIARY_INTERFACE_VERSION,
                                         call_creature,
                                         call_part,
                                         call_centre_at,
                                         call_setting,
                                         call_random,
                                         call_measure,
                                         call_move_light,
                                         call_finish};

static void read_state(Life *life) {
    const WorldState *world = world_state(life->world);
    life->state.time = life->ticks * TICK;
    life->state.centre = world->centre;
    life->state.effort = world->effort;
    life->state.lowest = world_lowest_point(life->world);
}

void life_begin(Life *life, const CreatureModel *model, const Creature *creature,
                const Conditions *conditions) {
    const BestiaryCreatureTask *task = model->definition;
    const Body *body = &creature->body;
    *life = (Life){.public = {&calls},
                   .model = model,
                   .creature = creature,
                   .conditions = *conditions,
                   .last_tick = (int)round(conditions->world.duration / TICK),
                   .random = random_stream(conditions->seed, "task", 0, 0)};
    life->brain = brain_wake(&creature->brain, &life->arena);
    life->trail = ARENA_NEW(&life->arena, Vec3, life->last_tick + 1);
    life->task_state = arena_new(&life->arena, 1, task->state_size);
    for (int i = 0; i < COUNT_OF(life->measures); i++) life->measures[i] = NAN;
    life->world =
        world_create(body, &conditions->world, model->settings.creature.effector, task->medium);
    life->status = settle(life->world, body, &conditions->world, task->medium);

    read_state(life);
    life->state.duration = life->last_tick * TICK;
    life->state.mass = body->mass;
    life->state.part_count = body->part_count;
    life->state.start = life->trail[0] = life->state.centre;
    life->state.light = vec3_add(life->state.start, conditions->light);
    life->finished = life->status != STATUS_OK;
    if (!life->finished && task->start) task->start(&life->public, life->task_state);
}

void life_end(Life *life) {
    world_free(life->world);
    arena_free(&life->arena);
}

/* A mirrored part senses the mirror image of the world, as its twin would. */
static double sense(const Life *life, const Signal *sensor) {
    const Part *part = &life->creature->body.parts[sensor->part];
    const WorldState *world = world_state(life->world);
    const PartState *state = &world->parts[sensor->part];
    if (sensor->kind == SIGNAL_ANGLE) return world->angles[part->first_freedom + sensor->index];
    if (sensor->kind == SIGNAL_CONTACT) {
        int face = sensor->index ^ (part->mirrored && sensor->index / 2 == 1);
        return state->contacts >> face & 1 ? 1 : -1;
    }
    if (!creature_has_light(life->model) || life->model->settings.follow.blind) return 0;
    Vec3 toward = vec3_unit(vec3_sub(life->state.light, state->position));
    double along = vec3_dot(toward, state->axes[sensor->index]);
    return part->mirrored && sensor->index == 1 ? -along : along;
}

void life_tick(Life *life) {
    if (life->status != STATUS_OK) return;
    const Brain *brain = &life->creature->brain;
    for (int i = 0; i < brain->count; i++)
        if (brain->signals[i].role == ROLE_SENSOR)
            life->brain.values[i] = sense(life, &brain->signals[i]);
    brain_tick(brain, &life->brain, TICK);
    life->status = world_tick(life->world, PHASE_LIVE, life->brain.values + FIRST_EFFECTOR);
    if (life->status != STATUS_OK) return;

    life->ticks++;
    read_state(life);
    if (life->finished) return;
    life->trail[life->ticks] = life->state.centre;
    const BestiaryCreatureTask *task = life->model->definition;
    if (task->tick) task->tick(&life->public, life->task_state);
    if (life->ticks >= life->last_tick) life_finish(life);
}

double life_fitness(Life *life) {
    return life->model->definition->fitness(&life->public, life->task_state);
}

void life_finish(Life *life) {
    if (life->finished || life->status != STATUS_OK) return;
    life->fitness = life_fitness(life);
    life->scored_time = life->state.time;
    double *common = life->measures + life->model->own_measure_count;
    common[MEASURE_MASS] = life->state.mass;
    common[MEASURE_ENERGY] = life->state.effort;
    life->finished = true;
}

void life_report(const Life *life, Score *score) {
    /* What befalls a replay after its scoring has finished does not count. */
    score->status = life->scored_time > 0 ? STATUS_OK : life->status;
    score->fitness = life->fitness;
    score->parts = life->creature->body.part_count;
    score->neurons = life->creature->brain.neuron_count;
    score->measure_count = life->model->own_measure_count + COMMON_MEASURE_COUNT;
    for (int i = 0; i < score->measure_count; i++) score->measures[i] = life->measures[i];
    score->steps = world_state(life->world)->steps;
    score->simulated_seconds = (double)score->steps * TICK / life->conditions.world.substeps;
}
