#include "pedestrian/crowd.h"

#include <stdlib.h>

#include "pedestrian/entry.h"
#include "pedestrian/placement.h"
#include "pedestrian/routing.h"

static const double usual_step = 0.04, shortest_step = 1e-3; /* s */
static const double longest_move = WALLS_REACH / 3;          /* m in a step */

/* People are stored in the grid's order, where there are too many for the processor's cache. */
enum { MANY_PEOPLE = 2000, TICKS_BETWEEN_REORDERS = 25 };

const PedestrianModel *pedestrian_model(ModelName name) {
    return name == MODEL_HIDAC ? &hidac_model : &social_force_model;
}

static void choose_step_and_reach(Crowd *crowd) {
    const FloorSettings *scene = &crowd->settings->scene;
    double step = usual_step, reach = 0;
    for (int g = 0; g < crowd->settings->groups.count; g++) {
        const PeopleSettings *group = crowd_group(crowd->settings, g);
        const PedestrianModel *model = pedestrian_model(group->model);
        const ModelSettings *values = &group->models[group->model];
        step = fmin(step, model->longest_step(values));
        reach =
            fmax(reach, values->values[model->reach].mean + 3 * values->values[model->reach].sd);
    }
    step = isnan(scene->step) ? fmax(step, shortest_step) : scene->step;
    crowd->tick = 1 / scene->fps;
    crowd->substeps = (int)ceil(crowd->tick / step * (1 - 1e-9));
    crowd->step = crowd->tick / crowd->substeps;
    crowd->reach = (float)fmin(reach, WALLS_REACH);
}

static bool has_wide_vectors(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

bool crowd_open(Crowd *crowd, const Site *site, const CrowdSettings *settings, uint64_t seed,
                int *crowded, Error *error) {
    const CaseSettings *written = crowd_case(settings, site->index);
    *crowd = (Crowd){site,
                     settings,
                     written,
                     seed,
                     random_stream(seed, "walk", site->index, 0),
                     .wide_vectors = has_wide_vectors()};
    choose_step_and_reach(crowd);
    double total =
        party_total(written->start) + party_total(written->sources) + site->recording.count;
    *crowded = -1;
    if (total > MAX_PEOPLE)
        return BAD_INPUT(error, "%.0f people are more than the %d that a case can have", total,
                         MAX_PEOPLE);
    crowd->total = (int)total;
    routing_begin(crowd);
    TRY(entry_begin(crowd, crowded, error));
    crowd_sort(crowd);
    entry_admit(crowd);
    return true;
}

void crowd_close(Crowd *crowd) {
    free(crowd->people);
    neighbours_free(&crowd->neighbours);
    arena_free(&crowd->arena);
}

void crowd_sort(Crowd *crowd) {
    neighbours_sort(&crowd->neighbours, crowd->people, crowd->count, crowd->site->floor.extent,
                    crowd->site->loop_length, crowd->reach);
}

Way crowd_way(const Crowd *crowd, int exit, Vec2 point) {
    const Site *site = crowd->site;
    if (site->loop_length == 0) return mesh_way(&site->mesh, crowd->doors[exit].signposts, point);
    if (exit == LOOP_BACKWARD) return (Way){{-1, 0}, point.x - site->floor.extent.low.x};
    return (Way){{1, 0}, site->floor.extent.high.x - point.x};
}

/* The walls of an open exit are a doorway, and repel nobody who is bound for it. */
static void open_doorway(const Region *exit, Vec2 position, NearWalls *near) {
    int kept = 0;
    for (int i = 0; i < near->face_count; i++) {
        Face face = near->faces[i];
        Vec2 at_wall = vec2_add_scaled(position, face.normal, WALLS_MARGIN / 4 - face.distance);
        if (!region_contains(exit, at_wall)) near->faces[kept++] = face;
    }
    near->face_count = kept;
}

static void wrap_round(const Site *site, Person *person) {
    int laps = (person->position.x >= site->floor.extent.high.x) -
               (person->position.x < site->floor.extent.low.x);
    person->position.x -= laps * site->loop_length;
    person->laps += laps;
}

static void move_person(Crowd *crowd, Person *person, int place) {
    const Site *site = crowd->site;
    const PedestrianModel *model = pedestrian_model(person->model);
    double reach = person->values[model->reach];
    const Region *exit = crowd->doors[person->exit].open ? &site->exits[person->exit].region : NULL;
    if (exit && !extent_holds(exit->extent, person->position, WALLS_REACH)) exit = NULL;
    NearWalls near;
    walls_near(&site->walls, person->position, reach, &near);
    if (exit) open_doorway(exit, person->position, &near);
    Surroundings around = {&crowd->neighbours, place,          &near,
                           crowd->step,        &crowd->random, crowd->wide_vectors};
    model->move(person, &around);

    person->velocity = vec2_capped(person->velocity, longest_move / crowd->step);
    Vec2 change = vec2_scale(person->velocity, crowd->step);
    Segment move = {person->position, vec2_add(person->position, change)};
    if (fabs(change.x) + fabs(change.y) + WALLS_MARGIN >= near.clearance) {
        move.to = walls_clip(&site->walls, move);
        person->velocity = vec2_scale(vec2_sub(move.to, move.from), 1 / crowd->step);
    }
    person->position = move.to;
    if (site->loop_length > 0) wrap_round(site, person);
    person->has_left = exit && region_entered(exit, move);
}

static void see_off(Crowd *crowd, double time) {
    Departures *departures = &crowd->departures;
    int kept = 0;
    for (int i = 0; i < crowd->count; i++) {
        const Person *person = &crowd->people[i];
        if (!person->has_left) {
            if (kept != i) crowd->people[kept] = *person;
            kept++;
            continue;
        }
        crowd->doors[person->exit].departures++;
        departures->count++;
        departures->fallen += person->has_fallen;
        departures->panicking += person->panicking;
        departures->rerouted += person->has_rerouted;
        departures->last_time = time;
        departures->travel_times += time - person->entered;
    }
    crowd->count = kept;
}

static void take_step(Crowd *crowd, double end_time) {
    if (crowd->count == 0) return;
    crowd_sort(crowd);
    bool any_left = false;
    for (int place = 0; place < crowd->neighbours.count; place++) {
        int index = crowd->neighbours.people[place];
        if (index < 0) continue;
        move_person(crowd, &crowd->people[index], place);
        any_left |= crowd->people[index].has_left;
    }
    /* In a loop of their own, the processor overlaps these look-ups. */
    for (Person *person = crowd->people; person < crowd->people + crowd->count; person++)
        person->way = crowd_way(crowd, person->exit, person->position);
    crowd->agent_steps += crowd->count;
    if (any_left) see_off(crowd, end_time);
}

static void reorder(Crowd *crowd) {
    crowd_sort(crowd);
    Person *sorted = NEW(Person, crowd->capacity);
    for (int place = 0, count = 0; place < crowd->neighbours.count; place++)
        if (crowd->neighbours.people[place] >= 0)
            sorted[count++] = crowd->people[crowd->neighbours.people[place]];
    free(crowd->people);
    crowd->people = sorted;
}

void crowd_tick(Crowd *crowd) {
    if (crowd->count >= MANY_PEOPLE && crowd->ticks % TICKS_BETWEEN_REORDERS == 0) reorder(crowd);
    for (int i = 1; i <= crowd->substeps; i++)
        take_step(crowd, crowd_time(crowd) + i * crowd->step);
    crowd->ticks++;
    routing_update(crowd);
    entry_admit(crowd);
}
