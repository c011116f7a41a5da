#include "viewer/scene/trails.h"

#include "viewer/model/extent.h"

enum {
    CREATURE_KNOTS = 240,
    MOST_AGENT_KNOTS = 14,
    FEWEST_AGENT_KNOTS = 3,
    ALL_AGENT_KNOTS = 6000
};
enum {
    LAND_PASSES = 70,
    WATER_PASSES = 6
}; /* of smoothing: a walker's sway would fold its trail */
static const double CREATURE_SECONDS = 12, BOID_SECONDS = 0.7, PERSON_SECONDS = 2;
static const double MOST_STRETCH = 4;       /* of the trails of agents that are drawn enlarged */
static const double CREATURE_WIDTH = 0.028; /* of the body's radius */
static const double AGENT_WIDTH = 0.17;     /* of its diameter */
static const double SHORTEST_LINK = 0.25;   /* in widths: shorter ones would fold over */

/* Knots sit on multiples of the stride, so that they stay put while the trail grows. */
static int stride_for(const Actor *actor, double seconds, int knots) {
    return (int)fmax(ceil(seconds / reel_stage(actor->reel)->tick / (knots - 1)), 1);
}

static int newest_knot(const Actor *actor, int stride) {
    return actor_tick(actor) / stride * stride;
}

/* Eases the sway of the gait out of a trail, leaving its ends where they are. */
static void relax(Knot *knots, int count, int passes) {
    for (int pass = 0; pass < passes; pass++) {
        Vec3 before = knots[0].position;
        for (int i = 1; i + 1 < count; i++) {
            Vec3 middle = vec3_between(before, knots[i + 1].position, 0.5);
            before = knots[i].position;
            knots[i].position = vec3_between(before, middle, 0.5);
        }
    }
}

void trail_add_creature(Scene *scene, const Actor *actor, int lane) {
    bool on_land = scene->medium == MEDIUM_LAND;
    Colour colour = lane < 0 ? colour_faded(palette_theme(scene->medium)->mark, on_land ? 0.9 : 0.5)
                             : colour_faded(palette_group(lane), 0.9);
    double radius = CREATURE_WIDTH * reel_largest(actor->reel).radius / (on_land ? 1 : 4);
    if (lane >= 0)
        radius = fmax(radius, 2 * camera_pixel_size(&scene->camera, scene->camera.shot.target));

    Knot knots[CREATURE_KNOTS] = {{extent_of_frame(&actor->frame).centre, radius, colour}};
    int count = 1, stride = stride_for(actor, CREATURE_SECONDS, CREATURE_KNOTS);
    for (int tick = newest_knot(actor, stride);
         tick >= reel_first(actor->reel) && count < CREATURE_KNOTS; tick -= stride) {
        const Still *still = reel_still(actor->reel, tick);
        double age = clamp((actor->frame.time - still->frame.time) / CREATURE_SECONDS, 0, 1);
        knots[count++] = (Knot){still->extent.centre, radius, colour_faded(colour, 1 - age * age)};
    }
    for (int i = 0; i < count; i++) {
        knots[i].position = actor_place(actor, knots[i].position);
        if (on_land) knots[i].position.z = 0;
    }
    relax(knots, count, on_land ? LAND_PASSES : WATER_PASSES);
    scene_add_stroke(scene, INK_BEHIND, on_land ? STROKE_FLAT : STROKE_FACING, knots, count, 0);
}

/* Only obstacles are big enough for it to matter whether a trail passes in front or behind. */
static InkLayer layer_for(const Scene *scene) {
    bool obstacles = scene->solids[MESH_SPHERE].size || scene->solids[MESH_BLOCK].size;
    return obstacles && scene->medium == MEDIUM_AIR ? INK_AMONG : INK_BEHIND;
}

void trail_add_agent(Scene *scene, const Actor *actor, const Shape *agent, double diameter,
                     Colour colour) {
    int agents = actor->frame.shape_count;
    if (agent->id % (1 + agents * FEWEST_AGENT_KNOTS / ALL_AGENT_KNOTS)) return;
    int most = (int)clamp((double)ALL_AGENT_KNOTS / agents, FEWEST_AGENT_KNOTS, MOST_AGENT_KNOTS);
    double seconds = agent->form == FORM_PERSON ? PERSON_SECONDS : BOID_SECONDS;
    seconds *= fmin(sqrt(diameter / agent->size.x), MOST_STRETCH);
    double radius = AGENT_WIDTH * diameter, later_time = actor->frame.time;
    colour = colour_faded(colour, 0.55);

    Knot knots[MOST_AGENT_KNOTS + 1] = {{agent->position, radius, colour}};
    const Shape *later = agent;
    int count = 1, stride = stride_for(actor, seconds, most);

    for (int tick = newest_knot(actor, stride), tried = 0;
         tick >= reel_first(actor->reel) && tried < most; tick -= stride, tried++) {
        const Frame *frame = &reel_still(actor->reel, tick)->frame;
        const Shape *earlier = frame_find(frame, agent->id);
        if (!earlier || !shape_moved_smoothly(earlier, later, later_time - frame->time)) break;
        if (bestiary_distance(earlier->position, later->position) < SHORTEST_LINK * radius)
            continue;
        double life = clamp(1 - (actor->frame.time - frame->time) / seconds, 0, 1);
        knots[count++] =
            (Knot){earlier->position, radius * (1 + life) / 2, colour_faded(colour, life)};
        later = earlier;
        later_time = frame->time;
    }
    knots[count - 1].colour.alpha = 0;
    scene_add_stroke(scene, layer_for(scene),
                     medium_has_ground(scene->medium) ? STROKE_FLAT : STROKE_FACING, knots, count,
                     0);
}
