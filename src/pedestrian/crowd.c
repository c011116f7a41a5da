#include "pedestrian/crowd.h"

static const double longest_move = WALLS_REACH / 3; /* m in a step */

void crowd_sort(Crowd *crowd) {
    neighbours_sort(&crowd->neighbours, crowd->people, crowd->count, crowd->site->floor.extent,
                    crowd->site->loop_length, crowd->reach);
}

Way crowd_way(const Crowd *crowd, int exit, Vec2 point) {
    const Site *site = crowd->site;
    if (site->loop_length == 0) return field_way(&site->grid, crowd->exits[exit].field, point);
    if (exit == LOOP_BACKWARD) return (Way){{-1, 0}, point.x - site->floor.extent.low.x};
    return (Way){{1, 0}, site->floor.extent.high.x - point.x};
}

static void wrap_round(const Site *site, Person *person) {
    int laps = (person->position.x >= site->floor.extent.high.x) -
               (person->position.x < site->floor.extent.low.x);
    person->position.x -= laps * site->loop_length;
    person->laps += laps;
}

const Region *crowd_exit_near(const Crowd *crowd, const Person *person) {
    if (!crowd->exits[person->exit].open) return NULL;
    const Region *exit = &crowd->site->exits[person->exit].region;
    return rect_holds(exit->extent, person->position, WALLS_REACH) ? exit : NULL;
}

void crowd_move(Crowd *crowd, Person *person, double clearance) {
    const Site *site = crowd->site;
    const Region *exit = crowd_exit_near(crowd, person);
    person->velocity = vec2_capped(person->velocity, longest_move / crowd->step);
    Vec2 change = vec2_scale(person->velocity, crowd->step);
    Segment move = {person->position, vec2_add(person->position, change)};
    if (fabs(change.x) + fabs(change.y) + WALLS_MARGIN >= clearance) {
        move.to = walls_clip(&site->walls, move);
        person->velocity = vec2_scale(vec2_sub(move.to, move.from), 1 / crowd->step);
    }
    person->position = move.to;
    if (site->loop_length > 0) wrap_round(site, person);
    person->has_left = exit && region_entered(exit, move);
}
