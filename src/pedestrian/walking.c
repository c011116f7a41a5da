/* The step of the models in which each person chooses a velocity from the people and walls nearby.
 */
#include "pedestrian/model.h"

void walking_open_doorway(const Region *exit, Vec2 position, NearWalls *near) {
    int kept = 0;
    for (int i = 0; i < near->face_count; i++) {
        Face face = near->faces[i];
        Vec2 at_wall = vec2_add_scaled(position, face.normal, WALLS_MARGIN / 4 - face.distance);
        if (!region_contains(exit, at_wall)) near->faces[kept++] = face;
    }
    near->face_count = kept;
}

static void walk(Crowd *crowd, const Neighbours *neighbours, int place) {
    Person *person = &crowd->people[neighbours->people[place]];
    const PedestrianModel *model = pedestrian_models[person->model];
    if (!model->steer || person->stands) return;
    NearWalls near;
    walls_near(&crowd_level(crowd, person)->walls, person->position,
               model->reach == NO_ROW ? crowd->reach : person->values[model->reach], &near);
    const Region *exit = crowd_exit_near(crowd, person);
    if (exit) walking_open_doorway(exit, person->position, &near);
    model->steer(person, &(Surroundings){neighbours, place, &near, crowd->step, &crowd->random,
                                         crowd->wide_vectors});
    crowd_move(crowd, person, near.clearance);
}

/* All such models go in one pass, in the order of the grid, which keeps neighbours in the cache. */
void walking_step(Crowd *crowd, void *state) {
    (void)state;
    crowd_sort(crowd);
    for (int level = 0; level < crowd->site->building.level_count; level++) {
        const Neighbours *neighbours = &crowd->neighbours[level];
        for (int place = 0; place < neighbours->count; place++)
            if (neighbours->people[place] >= 0) walk(crowd, neighbours, place);
    }
}
