#include "pedestrian/congestion.h"

#include "pedestrian/marching.h"

static const double kernel_radius = 1;    /* m over which a person is spread */
static const double kept_share = 0.5;     /* of the old picture in each update; it damps swings */
static const double walking_share = 0.25; /* that someone counts who walks one's own way freely */
static const double unnoticed = 0.5;      /* people per m² that hinder nobody */

/* A field costs about as much as walking this many people for a second, for each of its nodes.
 * Where that is more than there are, updates are rarer. */
static const double people_per_node = 0.012;
static const double shortest_interval = 1, longest_interval = 4; /* s */

/* The kernel is 3 (1 - r²/R²)² / (pi R²), which adds up to one person. */
static void spread_person(Congestion *congestion, const FieldGrid *grid, const Person *person) {
    const GridLayer *layer = &grid->layers[person->level];
    Vec2 at = vec2_scale(vec2_sub(person->position, layer->origin), grid->per_metre);
    double cells = kernel_radius * grid->per_metre;
    float peak = (float)((1 - kept_share) * 3 / (M_PI * kernel_radius * kernel_radius)),
          per_square = (float)(1 / (cells * cells));
    Vec2 pace = vec2_capped(vec2_scale(person->velocity, 1 / person->free_speed), 1);
    int left = (int)fmax(0, at.x - cells + 1), right = (int)fmin(layer->columns - 1, at.x + cells);
    int top = (int)fmin(layer->rows - 1, at.y + cells);
    for (int row = (int)fmax(0, at.y - cells + 1); row <= top; row++)
        for (int column = left; column <= right; column++) {
            float x = (float)(column - at.x), y = (float)(row - at.y),
                  near = 1 - (x * x + y * y) * per_square;
            if (near <= 0) continue;
            int node = (layer->first_row + row) * grid->columns + column;
            float share = peak * near * near;
            congestion->density[node] += share;
            congestion->flow[0][node] += share * (float)pace.x;
            congestion->flow[1][node] += share * (float)pace.y;
        }
}

static void picture_crowd(Crowd *crowd) {
    const FieldGrid *grid = &crowd->site->navigation.grid;
    Congestion *congestion = &crowd->congestion;
    int count = grid->columns * grid->rows;
    float **columns[] = {&congestion->density, &congestion->flow[0], &congestion->flow[1],
                         &congestion->costs};
    for (int c = 0; c < COUNT_OF(columns); c++) {
        if (!*columns[c]) *columns[c] = ARENA_NEW(&crowd->arena, float, count);
        float *column = *columns[c];
        /* What has all but faded goes to 0, since the smallest floats are slow to work with. */
        for (int node = 0; node < count; node++)
            column[node] = fabsf(column[node]) > 1e-6F ? column[node] * (float)kept_share : 0;
    }
    for (int i = 0; i < crowd->count; i++) spread_person(congestion, grid, &crowd->people[i]);
}

/* With density n, and f the flow along the route's own direction (n if all walk that way freely, 0
 * if they stand, -n if they come the other way), a metre counts for
 *
 *     1 + congestion max(0, (1 + walking_share) n - f - unnoticed),
 *
 * where a negative f is first multiplied by `oncoming`. False if that is 1 everywhere. */
static bool find_costs(const Crowd *crowd, const FieldNode *plain, int count) {
    const Congestion *congestion = &crowd->congestion;
    const CrowdSceneSettings *scene = &crowd->settings->scene;
    bool any = false;
    for (int node = 0; node < count; node++) {
        double along =
            congestion->flow[0][node] * plain[node].x + congestion->flow[1][node] * plain[node].y;
        double hindrance = (1 + walking_share) * congestion->density[node] -
                           (along > 0 ? along : scene->oncoming * along) - unnoticed;
        congestion->costs[node] = (float)(hindrance > 0 ? 1 + scene->congestion * hindrance : 1);
        any |= hindrance > 0;
    }
    return any;
}

/* The way to a place with a queue stays as it is, or people would walk round the queue. */
static bool minds_congestion(const Crowd *crowd, const Route *route) {
    return route->in_use && (route->key.place == NO_PLACE ||
                             case_place(crowd->written, route->key.place)->capacity == 0);
}

void congestion_update(Crowd *crowd) {
    const Navigation *navigation = &crowd->site->navigation;
    if (!navigation->minds_congestion || crowd->settings->scene.congestion == 0 ||
        crowd->count == 0 || crowd_time(crowd) < crowd->congestion.next_time)
        return;
    const FieldGrid *grid = &navigation->grid;
    picture_crowd(crowd);
    for (int i = 0; i < crowd->route_count; i++) crowd->routes[i].in_use = false;
    for (int i = 0; i < crowd->count; i++)
        if (crowd->people[i].target != NO_TARGET) crowd->routes[crowd->people[i].route].in_use = true;
    double nodes = 0;
    for (Route *route = crowd->routes; route < crowd->routes + crowd->route_count; route++) {
        route->current = route->map.field;
        if (!minds_congestion(crowd, route)) continue;
        nodes += grid->open_count;
        if (!find_costs(crowd, route->map.field.nodes, grid->columns * grid->rows)) continue;
        if (!route->congested.nodes)
            route->congested = field_new(grid, &route->map.request, &crowd->arena);
        field_march(grid, &route->map.request, crowd->congestion.costs, route->congested);
        route->current = route->congested;
    }
    double interval =
        clamp(people_per_node * nodes / crowd->count, shortest_interval, longest_interval);
    crowd->congestion.next_time = crowd_time(crowd) + interval - crowd->tick / 2;
}
