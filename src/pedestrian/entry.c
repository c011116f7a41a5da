#include "pedestrian/entry.h"

#include <stdlib.h>

#include "pedestrian/model.h"
#include "pedestrian/placement.h"
#include "pedestrian/routing.h"

enum { TRIES_FOR_A_SPOT = 30 };

/* Each person has a stream of their own, so one seed gives the same people under any values. */
static void add_person(Crowd *crowd, Arrival arrival) {
    if (crowd->count == crowd->capacity) {
        crowd->capacity = (int)fmin(2.0 * crowd->capacity + 64, crowd->total);
        crowd->people = memory_resize(crowd->people, crowd->capacity, sizeof(Person));
    }
    const PeopleSettings *group = crowd_group(crowd->settings, arrival.group);
    const PedestrianModel *model = pedestrian_models[group->model];
    Random random = random_stream(crowd->seed, "person", crowd->site->index, crowd->entered);
    Person *person = &crowd->people[crowd->count++];
    *person = (Person){.position = arrival.position,
                       .id = crowd->entered++,
                       .group = (uint8_t)arrival.group,
                       .model = (uint8_t)group->model,
                       .keeps_exit = arrival.exit != ANY_EXIT,
                       .entered = (float)crowd_time(crowd)};
    person->desired_speed = (float)distribution_draw(&group->desired_speed, &random);
    person->radius = (float)distribution_draw(&group->radius, &random);
    person->patience = (float)distribution_draw(&group->patience, &random);
    person->values = value_rows_draw(&crowd->model_values[arrival.group], &random, &crowd->arena);
    routing_choose(crowd, person, arrival.exit);

    if (arrival.time > 0)
        person->velocity = vec2_scale(person->way.direction, person->desired_speed);
    if (model->enter) model->enter(person, &random);
}

bool entry_begin(Crowd *crowd, int *crowded, Error *error) {
    crowd->emitted = ARENA_NEW(&crowd->arena, int, crowd->written->sources.count);
    int count = (int)party_total(crowd->written->start);
    Arrival *arrivals = NEW(Arrival, count);
    Random random = random_stream(crowd->seed, "start", crowd->site->index, 0);
    bool ok = placement_fill(crowd->site, crowd->settings, &random, arrivals, crowded, error);
    for (int i = 0; ok && i < count; i++) add_person(crowd, arrivals[i]);
    free(arrivals);
    return ok;
}

/* People from `newcomers` on are not among the neighbours yet. */
static bool is_free(const Crowd *crowd, Vec2 spot, double radius, int newcomers) {
    const Neighbours *neighbours = &crowd->neighbours;
    Span spans[GRID_MAX_SPANS];
    int span_count = neighbours_near(neighbours, spot, crowd->reach, spans);
    for (int s = 0; s < span_count; s++)
        for (int place = spans[s].first; place < spans[s].end; place++)
            if (vec2_distance(spot, neighbours_position(neighbours, place)) <
                radius + neighbours->columns[COLUMN_RADIUS][place])
                return false;
    for (int i = newcomers; i < crowd->count; i++)
        if (vec2_distance(spot, crowd->people[i].position) < radius + crowd->people[i].radius)
            return false;
    return true;
}

/* A source that lies along a wall lets people in as far from it as its own middle is. */
static bool find_spot(Crowd *crowd, const Party *source, int newcomers, Vec2 *spot) {
    const Walls *walls = &crowd->site->walls;
    double radius = crowd_group(crowd->settings, source->group)->radius.mean;
    Vec2 middle = walls_bring_inside(walls, source->area.inner_point);
    double clearance = walls_clearance(walls, middle, radius);
    Rect box = source->area.extent;
    for (int i = 0; i < TRIES_FOR_A_SPOT; i++) {
        spot->x = random_between(&crowd->random, box.low.x, box.high.x);
        spot->y = random_between(&crowd->random, box.low.y, box.high.y);
        if (region_contains(&source->area, *spot) &&
            walls_clearance(walls, *spot, clearance) >= clearance &&
            is_free(crowd, *spot, radius, newcomers))
            return true;
    }
    *spot = middle;
    return is_free(crowd, middle, radius, newcomers);
}

void entry_admit(Crowd *crowd) {
    const Site *site = crowd->site;
    double time = crowd_time(crowd), due = time + crowd->tick / 2;
    int newcomers = crowd->count;
    while (crowd->next_recorded < site->recording.count &&
           site->arrivals[crowd->next_recorded].time < due)
        add_person(crowd, site->arrivals[crowd->next_recorded++]);
    for (int i = 0; i < crowd->written->sources.count; i++) {
        const PartySettings *written = party_at(crowd->written->sources, i);
        const Party *source = &site->sources[i];
        Vec2 spot;
        while (crowd->emitted[i] < written->count &&
               written->from + crowd->emitted[i] / written->rate < due &&
               find_spot(crowd, source, newcomers, &spot)) {
            add_person(crowd, (Arrival){time, spot, source->group, source->exit});
            crowd->emitted[i]++;
        }
    }
}
