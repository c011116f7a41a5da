#include "pedestrian/routing.h"

#include <stdlib.h>

static const double held_up_share = 0.25;  /* of the desired speed */
static const double clearly_quicker = 0.8; /* as a share of the time by the present exit */
static const double usual_outflow = 1.3;  /* 1/s: what a door that has not jammed is trusted with */
static const double least_outflow = 0.02; /* 1/s */
static const double outflow_memory = 10;  /* s */

/* People are counted by the metres that they have to go; the last count takes all beyond. */
enum { QUEUE_METRES = 256 };

typedef struct {
    int within[QUEUE_METRES]; /* how many are bound for the exit and in this metre or nearer */
    bool jammed;
} ExitQueue;

static bool is_open(const Crowd *crowd, int exit) {
    const ExitSettings *written = (const ExitSettings *)crowd->written->exits.items + exit;
    return crowd_time(crowd) >= written->opens && !(crowd_time(crowd) >= written->closes);
}

void routing_begin(Crowd *crowd) {
    const Site *site = crowd->site;
    double clearance = crowd->settings->scene.clearance;
    for (int i = 0; i < site->exit_count; i++) {
        const FieldNode *field = site->exits[i].field;
        if (clearance != site->clearance) /* it is being tuned */
            field = field_march(&site->grid, &site->exits[i].region, clearance, &crowd->arena);
        crowd->exits[i] = (ExitState){field, is_open(crowd, i), 0, usual_outflow};
    }
}

static void head_for(const Crowd *crowd, Person *person, int exit) {
    person->target = person->exit = (uint8_t)exit;
    person->way = crowd_way(crowd, exit, person->position);
    person->reviewed_distance = (float)person->way.distance;
    person->held_up = 0;
}

/* ANY_EXIT if none can be reached. */
static int nearest_exit(const Crowd *crowd, Vec2 position, bool must_be_open) {
    int nearest = ANY_EXIT;
    double least = INFINITY;
    for (int exit = 0; exit < crowd->site->exit_count; exit++) {
        if (must_be_open && !crowd->exits[exit].open) continue;
        double distance = crowd_way(crowd, exit, position).distance;
        if (distance < least) least = distance, nearest = exit;
    }
    return nearest;
}

void routing_choose(const Crowd *crowd, Person *person, int exit) {
    if (exit == ANY_EXIT) exit = nearest_exit(crowd, person->position, true);
    if (exit == ANY_EXIT) exit = nearest_exit(crowd, person->position, false);
    head_for(crowd, person, exit == ANY_EXIT ? 0 : exit);
}

/* Someone who keeps to an exit waits for it to open, but not once it has closed. */
static void leave_closed_exits(Crowd *crowd) {
    const ExitSettings *written = crowd->written->exits.items;
    for (int i = 0; i < crowd->count; i++) {
        Person *person = &crowd->people[i];
        if (crowd->exits[person->exit].open) continue;
        if (person->keeps_exit && crowd_time(crowd) < written[person->exit].opens) continue;
        int exit = nearest_exit(crowd, person->position, true);
        if (exit == ANY_EXIT) continue;
        head_for(crowd, person, exit);
        person->has_rerouted = true;
    }
}

static int metre_of(double distance) {
    return (int)clamp(distance, 0, QUEUE_METRES - 1);
}

static void join_queue(ExitQueue *queue, double distance, int change) {
    for (int metre = metre_of(distance); metre < QUEUE_METRES; metre++)
        queue->within[metre] += change;
}

/* The walk, or the wait until those nearer have gone through, whichever is longer. */
static double time_by(const Crowd *crowd, const ExitQueue *queues, const Person *person, int exit) {
    double distance = crowd_way(crowd, exit, person->position).distance;
    double outflow =
        fmax(crowd->exits[exit].outflow, queues[exit].jammed ? least_outflow : usual_outflow);
    return fmax(distance / person->desired_speed,
                queues[exit].within[metre_of(distance)] / outflow);
}

/* Each change is counted at once, so that a whole queue does not run to the same other door. */
static void reconsider(Crowd *crowd, ExitQueue *queues, Person *person) {
    int best = person->exit;
    double least = clearly_quicker * time_by(crowd, queues, person, person->exit);
    for (int exit = 0; exit < crowd->site->exit_count; exit++) {
        if (exit == person->exit || !crowd->exits[exit].open) continue;
        double time = time_by(crowd, queues, person, exit);
        if (time < least) least = time, best = exit;
    }
    if (best == person->exit) return;
    join_queue(&queues[person->exit], person->way.distance, -1);
    head_for(crowd, person, best);
    join_queue(&queues[best], person->way.distance, 1);
    person->has_rerouted = true;
}

static void review(Crowd *crowd, double interval) {
    int exit_count = crowd->site->exit_count;
    ExitQueue *queues = NEW(ExitQueue, exit_count);
    for (int i = 0; i < crowd->count; i++) {
        Person *person = &crowd->people[i];
        double progress = person->reviewed_distance - person->way.distance;
        bool slow = progress < held_up_share * person->desired_speed * interval;
        person->held_up = (float)fmax(0, person->held_up + (slow ? interval : -interval));
        person->reviewed_distance = (float)person->way.distance;
        queues[person->exit].within[metre_of(person->way.distance)]++;
        queues[person->exit].jammed |= person->held_up > person->patience;
    }
    for (int exit = 0; exit < exit_count; exit++) {
        ExitState *door = &crowd->exits[exit];
        door->outflow += (door->departures - door->outflow * interval) / outflow_memory;
        door->departures = 0;
        for (int metre = 1; metre < QUEUE_METRES; metre++)
            queues[exit].within[metre] += queues[exit].within[metre - 1];
    }
    for (int i = 0; i < crowd->count; i++) {
        Person *person = &crowd->people[i];
        if (!person->keeps_exit && person->held_up > person->patience)
            reconsider(crowd, queues, person);
    }
    free(queues);
}

void routing_update(Crowd *crowd) {
    bool changed = false;
    for (int exit = 0; exit < crowd->site->exit_count; exit++) {
        changed |= crowd->exits[exit].open != is_open(crowd, exit);
        crowd->exits[exit].open = is_open(crowd, exit);
    }
    if (crowd->site->exit_count < 2) return;
    int64_t ticks_a_second = llround(1 / crowd->tick);
    bool due = crowd->ticks % ticks_a_second == 0;
    if (changed || due) leave_closed_exits(crowd);
    if (due) review(crowd, (double)ticks_a_second * crowd->tick);
}
