#include "pedestrian/arrivals.h"

#include <stdlib.h>

#include "pedestrian/blame.h"

/* Trackers follow heads, which lean over barriers by up to this many metres. */
static const double longest_lean = 0.5;
/* More strays than this share mean a wrong plan or unit, not a slip of the tracker. */
static const double most_strays = 0.1;

static double distance_to(const Region *region, Vec2 point) {
    return vec2_distance(point, region_nearest(region, point));
}

static bool can_reach(const Site *site, int exit, Vec2 point) {
    return isfinite(field_way(&site->grid, site->exits[exit].field, point).distance);
}

static int nearest_exit(const Site *site, Vec2 point) {
    int nearest = 0;
    for (int i = 1; i < site->exit_count; i++)
        if (distance_to(&site->exits[i].region, point) <
            distance_to(&site->exits[nearest].region, point))
            nearest = i;
    return nearest;
}

static int compare_arrivals(const void *first, const void *second) {
    const Arrival *a = first, *b = second;
    double order = a->time != b->time               ? a->time - b->time
                   : a->position.x != b->position.x ? a->position.x - b->position.x
                   : a->position.y != b->position.y ? a->position.y - b->position.y
                                                    : a->exit - b->exit;
    return (order > 0) - (order < 0);
}

static bool check_strays(const Site *site, const char *file, Error *error) {
    const Recording *recording = &site->recording;
    int strays = 0;
    Vec2 example = {0};
    for (int i = 0; i < recording->count; i++) {
        Vec2 first = vec2_of(recording->trajectories[i].samples[0].position);
        if (distance_to(&site->floor, first) > longest_lean && strays++ == 0) example = first;
    }
    if (strays <= most_strays * recording->count) return true;
    Rect plan = site->floor.extent;
    return BAD_INPUT(
        error,
        "%d of the %d people in %s start off the plan, the first at (%g %g), while the "
        "walkable area lies between (%g %g) and (%g %g); check it and the unit",
        strays, recording->count, file, example.x, example.y, plan.low.x, plan.low.y, plan.high.x,
        plan.high.y);
}

bool arrivals_from_recording(Site *site, const char *file, Arena *arena, Error *error) {
    const Recording *recording = &site->recording;
    if (recording->in_pixels)
        return BAD_INPUT(error, "%s is in pixels; give the metres per pixel as \"scale\"", file);
    TRY(check_strays(site, file, error));
    site->arrivals = ARENA_NEW(arena, Arrival, recording->count);
    for (int i = 0; i < recording->count; i++) {
        const Trajectory *trajectory = &recording->trajectories[i];
        const Sample *first = trajectory->samples, *last = first + trajectory->count - 1;
        Arrival *arrival = &site->arrivals[i];
        *arrival = (Arrival){(first->frame - recording->first_frame) / recording->fps,
                             walls_bring_inside(&site->walls, vec2_of(first->position)),
                             site->recorded_group, nearest_exit(site, vec2_of(last->position))};
        if (!can_reach(site, arrival->exit, arrival->position))
            return BAD_INPUT(
                error,
                "unreachable exit: no way at least %g m wide leads from (%g %g), where "
                "someone in %s starts, to exit %d, where they end",
                NAVIGATION_NARROWEST, first->position.x, first->position.y, file, arrival->exit);
    }
    qsort(site->arrivals, recording->count, sizeof(Arrival), compare_arrivals);
    return true;
}

/* Also marks the exits that can be reached from there. */
static bool check_spot(const Site *site, const Party *party, Vec2 spot, bool *reached,
                       Error *error) {
    bool any = false;
    for (int exit = 0; exit < site->exit_count; exit++) {
        if (!can_reach(site, exit, spot)) continue;
        reached[exit] = true;
        any |= party->exit == ANY_EXIT || party->exit == exit;
    }
    return any ||
           BAD_INPUT(error,
                     "unreachable exit: no way at least %g m wide leads from (%.2f %.2f) to %s",
                     NAVIGATION_NARROWEST, spot.x, spot.y,
                     party->exit == ANY_EXIT ? "any exit" : "their exit");
}

/* Tries spots all over the area, as far apart as the narrowest way is wide. */
static bool check_party(const Site *site, const Party *party, bool *reached, Error *error) {
    const double spacing = NAVIGATION_NARROWEST;
    Rect box = party->area.extent;
    int columns = (int)(rect_size(box).x / spacing), rows = (int)(rect_size(box).y / spacing);
    Vec2 inner = walls_bring_inside(&site->walls, party->area.inner_point);
    TRY(check_spot(site, party, inner, reached, error));
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            Vec2 spot = vec2_add_scaled(box.low, (Vec2){column + 0.5, row + 0.5}, spacing);
            if (!region_contains(&party->area, spot)) continue;
            if (walls_clearance(&site->walls, spot, spacing / 2) < spacing / 2) continue;
            TRY(check_spot(site, party, spot, reached, error));
        }
    }
    return true;
}

bool arrivals_check_ways(const Site *site, const CaseSettings *written, const Document *document,
                         Error *error) {
    bool reached[MAX_EXITS] = {0};
    for (int i = 0; i < written->start.count; i++)
        if (!check_party(site, &site->starts[i], reached, error))
            return site_blame(site, document, site_path(site, "start", i), error);
    for (int i = 0; i < written->sources.count; i++)
        if (!check_party(site, &site->sources[i], reached, error))
            return site_blame(site, document, site_path(site, "sources", i), error);
    for (int exit = 0; exit < site->exit_count; exit++) {
        for (int i = 0; !reached[exit] && i < site->recording.count; i++)
            reached[exit] = can_reach(site, exit, site->arrivals[i].position);
        if (reached[exit]) continue;
        error_set(error, ERROR_INPUT,
                  "unreachable exit: no way at least %g m wide leads to it from where people start",
                  NAVIGATION_NARROWEST);
        return site_blame(site, document, site_path(site, "exits", exit), error);
    }
    return true;
}
