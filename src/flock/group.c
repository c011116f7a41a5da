#include "flock/group.h"

#define REACH_IN_RADII 8 /* for a group that never looks for its own members */

typedef struct {
    Group *group;
    int index;
    uint64_t seed;
    Arena *arena;
} Maker;

static float *new_column(const Maker *maker) {
    return ARENA_NEW(maker->arena, float, maker->group->count + BLOCK_SIZE);
}

static void add_column(const Maker *maker, float **column) {
    *column = new_column(maker);
    maker->group->columns[maker->group->column_count++] = column;
}

static void add_vector(const Maker *maker, float *columns[3]) {
    for (int axis = 0; axis < 3; axis++) add_column(maker, &columns[axis]);
}

/* Each number has a stream of its own, so that a change to one leaves the others' draws alone. */
static void draw_column(const Maker *maker, const Distribution *distribution, const char *owner,
                        int number, float **column) {
    add_column(maker, column);
    Random random = random_stream(maker->seed, owner, maker->index, number);
    for (int i = 0; i < maker->group->count; i++)
        (*column)[i] = (float)distribution_draw(distribution, &random);
}

static void draw_quantity(const Maker *maker, const Distribution *distribution, const char *owner,
                          int number, Quantity *quantity) {
    quantity->shared = (float)distribution->mean;
    if (distribution->sd > 0) draw_column(maker, distribution, owner, number, &quantity->column);
}

static float least_cosine(float angle) {
    const float below_any = -2;
    double cosine = cos(radians(angle));
    return angle >= 180 ? below_any : (float)(cosine * fabs(cosine));
}

static void draw_rule(const Maker *maker, const Behaviour *behaviour) {
    Group *group = maker->group;
    Rule *rule = &group->rules[behaviour->name - BEHAVIOUR_SEPARATION];
    const BehaviourSettings *settings = behaviour->settings;
    if (settings->weight.mean == 0 && settings->weight.sd == 0) return;
    const char *name = behaviour_names[behaviour->name];
    draw_quantity(maker, &settings->weight, name, 0, &rule->weight);
    draw_quantity(maker, &settings->distance, name, 1, &rule->distance);
    draw_quantity(maker, &settings->angle, name, 2, &rule->least_cosine);
    rule->least_cosine.shared = least_cosine(rule->least_cosine.shared);
    float *angles = rule->least_cosine.column;
    for (int i = 0; angles && i < group->count; i++) angles[i] = least_cosine(angles[i]);
    group->flocks = true;
    group->reach = fmaxf(group->reach, rule->distance.shared);
}

static void draw_behaviour(const Maker *maker, const Behaviour *behaviour) {
    Group *group = maker->group;
    const BehaviourSettings *settings = behaviour->settings;
    const Distribution *numbers[] = {&settings->weight,     &settings->distance,  &settings->angle,
                                     &settings->look_ahead, &settings->clearance, &settings->radius,
                                     &settings->drift};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        if (!(numbers[i]->sd > 0)) continue;
        Varied *varied = &group->varied[group->varied_count++];
        varied->distribution = numbers[i];
        draw_column(maker, numbers[i], behaviour_names[behaviour->name], i, &varied->column);
    }
    if (behaviour->name == BEHAVIOUR_UNALIGNED_AVOIDANCE || behaviour->name == BEHAVIOUR_QUEUING)
        group->reach = fmaxf(group->reach, (float)settings->distance.mean);
    if (behaviour->name == BEHAVIOUR_WANDER) add_vector(maker, group->wander);
}

static void draw_numbers(const Maker *maker) {
    Group *group = maker->group;
    const GroupSettings *settings = group->plan->settings;
    draw_quantity(maker, &settings->radius, "body", 0, &group->radius);
    draw_quantity(maker, &settings->min_speed, "body", 1, &group->min_speed);
    draw_quantity(maker, &settings->max_speed, "body", 2, &group->max_speed);
    draw_quantity(maker, &settings->max_force, "body", 3, &group->max_force);
    for (int i = 0; i < group->plan->behaviour_count; i++) {
        const Behaviour *behaviour = &group->plan->behaviours[i];
        if (behaviour_is_rule(behaviour->name))
            draw_rule(maker, behaviour);
        else
            draw_behaviour(maker, behaviour);
    }
    if (!(group->reach >= group->radius.shared))
        group->reach = REACH_IN_RADII * group->radius.shared;
}

Vec3 random_direction(Random *random, int dimensions) {
    double z = dimensions == 3 ? random_between(random, -1, 1) : 0;
    double turn = random_between(random, 0, 2 * M_PI), level = sqrt(1 - z * z);
    return vec3(level * cos(turn), level * sin(turn), z);
}

void group_start_agent(Group *group, const Scene *scene, int slot, Random *random) {
    const GroupSettings *settings = group->plan->settings;
    Vec3 position;
    scene_find_start(scene, group->plan, quantity_at(group->radius, slot), random, &position);
    Vec3 heading = settings->heading.count ? vec3_unit(scene_vector(scene, settings->heading))
                                           : random_direction(random, scene->settings->dimensions);
    double fastest = quantity_at(group->max_speed, slot);
    double slowest = fmin(fastest, quantity_at(group->min_speed, slot));
    double speed = isnan(settings->start_speed.mean)
                       ? (slowest + fastest) / 2
                       : clamp(distribution_draw(&settings->start_speed, random), slowest, fastest);
    columns_set(group->position, slot, position);
    columns_set(group->heading, slot, heading);
    columns_set(group->velocity, slot, vec3_scale(heading, speed));
    if (group->wander[0]) columns_set(group->wander, slot, heading);
    if (group->arrived) group->arrived[slot] = 0;
}

void group_create(Group *group, const Scene *scene, int index, uint64_t seed, Arena *arena) {
    const GroupPlan *plan = &scene->groups[index];
    *group = (Group){.plan = plan, .count = plan->settings->count};
    for (int g = 0; g < index; g++) group->first_id += scene->groups[g].settings->count;
    Maker maker = {group, index, seed, arena};
    add_column(&maker, &group->ids);
    add_vector(&maker, group->position);
    add_vector(&maker, group->velocity);
    add_vector(&maker, group->heading);
    if (plan->think_period > 1) {
        add_vector(&maker, group->force);
        add_column(&maker, &group->phases);
    } else {
        for (int axis = 0; axis < 3; axis++) group->force[axis] = new_column(&maker);
    }
    if (plan->settings->destination) add_column(&maker, &group->arrived);
    group->spare = new_column(&maker);
    group->leaving = ARENA_NEW(arena, bool, group->count);
    draw_numbers(&maker);

    Random random = random_stream(seed, "start", index, 0);
    for (int slot = 0; slot < group->count; slot++) {
        group->ids[slot] = (float)slot;
        if (group->phases) group->phases[slot] = (float)(slot % plan->think_period);
        group_start_agent(group, scene, slot, &random);
    }
    group_sort(group);
}

void group_free(Group *group) {
    grid_free(&group->grid);
}

void group_sort(Group *group) {
    grid_build(&group->grid, group->position, group->count, group->reach);
    if (grid_is_one_cell(&group->grid)) return;
    const int *order = group->grid.order;
    for (int c = 0, count = group->count; c < group->column_count; c++) {
        float *before = *group->columns[c], *after = group->spare;
        for (int slot = 0; slot < count; slot++) after[slot] = before[order[slot]];
        *group->columns[c] = after;
        group->spare = before;
    }
}

void group_sweep(Group *group) {
    int kept = 0;
    for (int slot = 0; slot < group->count; slot++) {
        for (int c = 0; c < group->column_count; c++)
            (*group->columns[c])[kept] = (*group->columns[c])[slot];
        kept += !group->leaving[slot];
        group->leaving[slot] = false;
    }
    group->count = kept;
    group_sort(group);
}

double agent_number(const Agent *agent, const Distribution *distribution) {
    const Group *group = agent->group;
    for (int i = 0; i < group->varied_count; i++)
        if (group->varied[i].distribution == distribution)
            return group->varied[i].column[agent->slot];
    return distribution->mean;
}
