/* Finding one agent's neighbours, for the behaviours that the vector kernels do not cover. */
#include "flock/flock.h"

void nearby_start(Nearby *nearby, const Flock *flock, const Agent *viewer, const Group *group,
                  double reach) {
    nearby->viewer = viewer;
    nearby->group = group;
    nearby->hiding =
        viewer->group->plan->settings->occlusion ? flock->scene->obstacles : (Obstacles){0};
    float centre[3];
    for (int axis = 0; axis < 3; axis++)
        nearby->centre[axis] = centre[axis] = viewer->group->position[axis][viewer->slot];
    nearby->square_reach = (float)(reach * reach);
    nearby->span = 0;
    nearby->span_count = grid_spans(&group->grid, centre, centre, (float)reach, nearby->spans);
}

/* The first slot of the span that is within reach, or its end. */
static int first_in_reach(const Nearby *nearby, Span span) {
    float *const *position = nearby->group->position;
    for (int slot = span.first; slot < span.end; slot++) {
        float x = position[0][slot] - nearby->centre[0], y = position[1][slot] - nearby->centre[1],
              z = position[2][slot] - nearby->centre[2];
        if (x * x + y * y + z * z < nearby->square_reach) return slot;
    }
    return span.end;
}

bool nearby_next(Nearby *nearby, Agent *other) {
    const Agent *viewer = nearby->viewer;
    while (nearby->span < nearby->span_count) {
        Span *span = &nearby->spans[nearby->span];
        int slot = first_in_reach(nearby, *span);
        if (slot == span->end) {
            nearby->span++;
            continue;
        }
        span->first = slot + 1;
        if (nearby->group == viewer->group && slot == viewer->slot) continue;
        *other = group_agent(nearby->group, slot);
        if (nearby->hiding.count == 0 ||
            !obstacles_hide(nearby->hiding, viewer->position, other->position))
            return true;
    }
    return false;
}

bool flock_nearest(const Flock *flock, const Agent *viewer, const Group *group, double reach,
                   Agent *nearest) {
    Nearby nearby;
    nearby_start(&nearby, flock, viewer, group, reach);
    bool found = false;
    for (Agent other; nearby_next(&nearby, &other); found = true) {
        Vec3 gap = vec3_sub(other.position, viewer->position);
        nearby.square_reach = (float)vec3_dot(gap, gap);
        *nearest = other;
    }
    return found;
}
