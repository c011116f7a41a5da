#include "pedestrian/site.h"

#include <string.h>

#include "base/text.h"
#include "pedestrian/arrivals.h"
#include "pedestrian/blame.h"
#include "pedestrian/shapes.h"

static const double shortest_loop = 2 * WALLS_REACH; /* m: nobody meets the same person twice */
static const double longest_walls = 2e5;             /* m */

typedef struct {
    const CrowdSettings *settings;
    const CaseSettings *written;
    const Document *document;
    Attachments *attachments;
    bool stored; /* see Task */
    Arena *arena;
    Site *site;
    Error *error;
    const char *walkable; /* as WKT */
    double height;        /* its z, or NaN */
} SiteBuilder;

static bool blame(const SiteBuilder *builder, const char *key, int item) {
    return site_blame(builder->site, builder->document, site_path(builder->site, key, item),
                      builder->error);
}

#define REFUSE(builder, key, item, ...) \
    (error_set((builder)->error, ERROR_INPUT, __VA_ARGS__), blame(builder, key, item), false)

static bool read_shape(SiteBuilder *builder, const char *written, const char **wkt) {
    TRY(shape_to_wkt(written, builder->attachments, builder->arena, wkt, builder->error));
    double height = NAN;
    if (!builder->stored) TRY(wkt_check_flat(*wkt, &height, builder->error));
    if (!builder->walkable) builder->height = height;
    if (!(fabs(height - builder->height) > WKT_LEVEL_TOLERANCE)) return true;
    return BAD_INPUT(builder->error,
                     "it is at z = %g m and its floor at %g m; storeys go under \"floors\"", height,
                     builder->height);
}

/* The part that is on the plan. */
static bool read_area(SiteBuilder *builder, const char *written, Region *region) {
    const char *wkt;
    return read_shape(builder, written, &wkt) &&
           wkt_read_region(wkt, builder->walkable, builder->arena, region, builder->error);
}

/* A loop's walls are those of a longer rectangle, whose ends nobody comes near. */
static bool join_ends(SiteBuilder *builder, const Region **walled) {
    Site *site = builder->site;
    const CaseSettings *written = builder->written;
    Rect box = site->floor.extent;
    Vec2 size = rect_size(box);
    if (site->floor.area < size.x * size.y * (1 - 1e-9) || size.x < shortest_loop)
        return REFUSE(builder, "walkable", -1,
                      "a loop must be a rectangle without holes, at least %g m long in x",
                      shortest_loop);
    if (written->exits.count || written->sources.count || written->recording)
        return REFUSE(builder, "loop", -1, "a loop has no exits, sources or recording");
    site->loop_length = size.x;
    double left = box.low.x - shortest_loop, right = box.high.x + shortest_loop;
    const Vec3 corners[] = {{left, box.low.y, 0},
                            {right, box.low.y, 0},
                            {right, box.high.y, 0},
                            {left, box.high.y, 0},
                            {left, box.low.y, 0}};
    PolygonRing *ring = ARENA_NEW(builder->arena, PolygonRing, 1);
    *ring = (PolygonRing){arena_copy(builder->arena, corners, sizeof corners), COUNT_OF(corners),
                          false};
    Region longer = region_of_rings(ring, 1, site->floor.inner_point, builder->arena);
    *walled = arena_copy(builder->arena, &longer, sizeof longer);
    return true;
}

static bool build_floor(SiteBuilder *builder) {
    const char *wkt;
    Site *site = builder->site;
    if (!read_shape(builder, builder->written->walkable, &wkt) ||
        !wkt_read_region(wkt, NULL, builder->arena, &site->floor, builder->error))
        return blame(builder, "walkable", -1);
    builder->walkable = wkt;
    double length = 0;
    for (int i = 0; i < site->floor.edge_count; i++)
        length += vec2_distance(site->floor.edges[i].from, site->floor.edges[i].to);
    if (length > longest_walls)
        return REFUSE(builder, "walkable", -1, "more than %g km of walls", longest_walls / 1000);
    const Region *walled = &site->floor;
    if (builder->written->loop) TRY(join_ends(builder, &walled));
    site->walls = walls_of(walled, builder->arena);
    return true;
}

static bool build_exits(SiteBuilder *builder) {
    Site *site = builder->site;
    const ExitSettings *written = builder->written->exits.items;
    site->exit_count = builder->written->exits.count;
    if (site->exit_count == 0)
        return REFUSE(builder, "exits", -1, "there is no exit; give a list of WKT polygons");
    double cell = builder->settings->scene.cell;
    if (isnan(cell)) cell = field_usual_cell(&site->floor);
    if (field_node_count(&site->floor, cell) * site->exit_count > NAVIGATION_MAX_NODES)
        return REFUSE(builder, "walkable", -1,
                      "the distance fields would have more than %d nodes at %g m apart; raise "
                      "\"scene.cell\", or check that the plan is in metres",
                      NAVIGATION_MAX_NODES, cell);
    site->grid = field_grid_of(&site->walls, cell, builder->arena);
    site->clearance = builder->settings->scene.clearance;
    site->exits = ARENA_NEW(builder->arena, Exit, site->exit_count);
    for (int i = 0; i < site->exit_count; i++) {
        Exit *exit = &site->exits[i];
        for (int j = 0; written[i].name && j < i; j++)
            if (written[j].name && strcmp(written[i].name, written[j].name) == 0)
                return REFUSE(builder, "exits", i, "two exits are named \"%s\"", written[i].name);
        if (written[i].closes < written[i].opens)
            return REFUSE(builder, "exits", i, "the exit closes before it opens");
        if (!read_area(builder, written[i].area, &exit->region)) return blame(builder, "exits", i);
        exit->field = field_march(&site->grid, &exit->region, site->clearance, builder->arena);
    }
    return true;
}

static bool refuse_name(const char *what, Suggestion nearest, Error *error) {
    if (nearest.best)
        return BAD_INPUT(error, "no %s is named \"%s\"; did you mean \"%s\"?", what, nearest.word,
                         nearest.best);
    return BAD_INPUT(error, "no %s is named \"%s\"", what, nearest.word);
}

static bool find_group(const SiteBuilder *builder, const char *name, int *group) {
    SettingList groups = builder->settings->groups;
    *group = 0;
    if (!name)
        return groups.count == 1 ||
               BAD_INPUT(builder->error, "there are several groups, so name one with \"group\"");
    Suggestion nearest = {.word = name};
    for (; *group < groups.count; ++*group) {
        if (strcmp(groups.names[*group], name) == 0) return true;
        suggestion_offer(&nearest, groups.names[*group]);
    }
    return refuse_name("group", nearest, builder->error);
}

static bool find_exit(const SiteBuilder *builder, const PartySettings *party, int *exit) {
    const ExitSettings *exits = builder->written->exits.items;
    if (party->backward && !builder->written->loop)
        return BAD_INPUT(builder->error, "only people in a loop walk \"backward\"");
    *exit = !builder->written->loop ? ANY_EXIT : party->backward ? LOOP_BACKWARD : LOOP_FORWARD;
    if (!party->exit) return true;
    Suggestion nearest = {.word = party->exit};
    for (*exit = 0; *exit < builder->written->exits.count; ++*exit) {
        if (!exits[*exit].name) continue;
        if (strcmp(exits[*exit].name, party->exit) == 0) return true;
        suggestion_offer(&nearest, exits[*exit].name);
    }
    return refuse_name("exit", nearest, builder->error);
}

static bool build_parties(SiteBuilder *builder, const char *key, SettingList list,
                          Party **parties) {
    *parties = ARENA_NEW(builder->arena, Party, list.count);
    for (int i = 0; i < list.count; i++) {
        const PartySettings *written = party_at(list, i);
        Party *party = &(*parties)[i];
        party->area = builder->site->floor;
        bool ok = find_group(builder, written->group, &party->group) &&
                  find_exit(builder, written, &party->exit) &&
                  (!written->area || read_area(builder, written->area, &party->area));
        if (!ok) return blame(builder, key, i);
    }
    return true;
}

static bool build_gauge(SiteBuilder *builder) {
    const CaseSettings *written = builder->written;
    Gauge *gauge = &builder->site->gauge;
    const char *wkt;
    if (written->line && !(read_shape(builder, written->line, &wkt) &&
                           wkt_read_line(wkt, builder->arena, &gauge->line, builder->error)))
        return blame(builder, "line", -1);
    if (!written->area) {
        if (written->loop) gauge->area = builder->site->floor;
        return true;
    }
    /* It has to meet the plan, but all of it counts, as it does for `measure`. */
    Region *area = &gauge->area;
    return (read_area(builder, written->area, area) && read_shape(builder, written->area, &wkt) &&
            wkt_read_region(wkt, NULL, builder->arena, area, builder->error)) ||
           blame(builder, "area", -1);
}

static bool measure_recording(SiteBuilder *builder) {
    Site *site = builder->site;
    if (!builder->written->line && !builder->written->area) return true;
    MeterReading reading = meter_read_recording(&site->gauge, &site->recording);
    if (builder->written->line && isnan(reading.flow))
        return REFUSE(builder, "line", -1,
                      "%d recorded people cross the line, too few for a flow; check the line and "
                      "the recording's unit",
                      reading.people);
    if (builder->written->area && !(reading.density > 0))
        return REFUSE(builder, "area", -1,
                      "no recorded person is in the area; check it and the recording's unit");
    if (builder->written->line) site->figures[CROWD_PEOPLE] = reading.people;
    site->figures[CROWD_FLOW] = reading.flow;
    site->figures[CROWD_DENSITY] = reading.density;
    site->figures[CROWD_SPEED] = reading.speed;
    site->has_figures = true;
    return true;
}

static bool read_recording(SiteBuilder *builder, Attachments *attachments) {
    Site *site = builder->site;
    const CaseRecording *written = builder->written->recording;
    RecordingOptions options = written->options;
    options.of_people = true;
    bool ok = find_group(builder, written->group, &site->recorded_group) &&
              recording_load(&options, attachments, &site->recording, builder->error) &&
              arrivals_from_recording(site, written->options.file, builder->arena, builder->error);
    return ok ? measure_recording(builder) : blame(builder, "recording", -1);
}

static bool state_figure(SiteBuilder *builder, CrowdMeasure measure, double value,
                         const char *lacking) {
    if (isnan(value)) return true;
    if (lacking) return REFUSE(builder, "figures", -1, "%s", lacking);
    builder->site->figures[measure] = value;
    builder->site->has_figures = true;
    return true;
}

static bool state_figures(SiteBuilder *builder) {
    const CaseSettings *written = builder->written;
    const Figures *figures = written->figures;
    const char *no_line = written->line || written->loop ? NULL : "a flow needs a \"line\"";
    const char *no_area =
        written->area || written->loop ? NULL : "density and speed need an \"area\"";
    return state_figure(builder, CROWD_FLOW, figures->flow, no_line) &&
           state_figure(builder, CROWD_DENSITY, figures->density, no_area) &&
           state_figure(builder, CROWD_SPEED, figures->speed, no_area) &&
           state_figure(builder, CROWD_EVACUATION_TIME, figures->evacuation_time,
                        written->loop ? "nobody leaves a loop" : NULL);
}

static void add_scenery(Site *site, SceneryKind kind, const Vec3 *points, int count) {
    site->scenery[site->scenery_count++] = (Scenery){kind, points, count, 0};
}

static void add_outlines(Site *site, SceneryKind kind, const Region *region) {
    for (int r = 0; r < region->ring_count; r++) {
        const PolygonRing *ring = &region->rings[r];
        if (!ring->hole || kind == SCENERY_FLOOR)
            add_scenery(site, ring->hole ? SCENERY_HOLE : kind, ring->points, ring->count);
    }
}

static void build_scenery(SiteBuilder *builder) {
    Site *site = builder->site;
    int most = site->floor.ring_count + site->gauge.area.ring_count + 1;
    for (int i = 0; i < site->exit_count; i++) most += site->exits[i].region.ring_count;
    site->scenery = ARENA_NEW(builder->arena, Scenery, most);
    add_outlines(site, SCENERY_FLOOR, &site->floor);
    for (int i = 0; i < site->exit_count; i++)
        add_outlines(site, SCENERY_EXIT, &site->exits[i].region);
    if (builder->written->area) add_outlines(site, SCENERY_AREA, &site->gauge.area);
    if (builder->written->line)
        add_scenery(site, SCENERY_LINE, site->gauge.line.points, site->gauge.line.count);
}

bool site_prepare(const CrowdSettings *settings, int index, const Document *document,
                  Attachments *attachments, bool stored, Arena *arena, Site *site, Error *error) {
    const CaseSettings *written = crowd_case(settings, index);
    SiteBuilder builder = {settings, written, document, attachments,
                           stored,   arena,   site,     .error = error};
    site->index = index;
    site->name = written->name ? written->name : arena_print(arena, "case-%d", index + 1);
    for (int i = 0; i < CROWD_MEASURE_COUNT; i++) site->figures[i] = NAN;
    TRY(build_floor(&builder));
    if (!written->loop) TRY(build_exits(&builder));
    TRY(build_parties(&builder, "start", written->start, &site->starts));
    TRY(build_parties(&builder, "sources", written->sources, &site->sources));
    TRY(build_gauge(&builder));
    if (written->recording) TRY(read_recording(&builder, attachments));
    if (written->figures) TRY(state_figures(&builder));
    if (!written->start.count && !written->sources.count && !written->recording)
        return REFUSE(&builder, "start", -1,
                      "there is nobody; give a \"start\", \"sources\" or a \"recording\"");
    if (!written->loop) TRY(arrivals_check_ways(site, written, document, error));
    build_scenery(&builder);
    return true;
}

void site_release(Site *site) {
    recording_free(&site->recording);
}
