#include "viewer/scene/figures.h"

#include <stdlib.h>

#include "viewer/model/extent.h"
#include "viewer/scene/trails.h"

static const double WALKING_SPEED_TOP = 1.6;   /* m/s */
static const double PART_SPEED_TOP = 3;        /* m/s */
static const double CROWD_DENSITY_TOP = 6;     /* people to a square metre */
static const double CROWD_DENSITY_REACH = 1.4; /* m */
static const double FLOCK_DENSITY_REACH = 6;   /* body lengths */
static const double FLOCK_NEIGHBOURS_TOP = 40; /* within that reach */

static const double PERSON_HEIGHT = 1.7;          /* m, where the track gives none */
static const Vec3 PERSON_BUILD = {0.78, 1.1, 1};  /* depth and shoulders, of the diameter */
static const Vec3 BOID_BUILD = {1.9, 1.25, 0.65}; /* of the diameter */
static const double SMALLEST_BOID = 0.009, FLOCK_COVER = 0.2; /* of the picture's height */
static const double BOID_GLOW = 0.25, BAND_PALENESS = 0.3;
static const double DISTANT_PERSON = 9;      /* pixels of diameter */
static const double LIGHT_RADIUS = 0.07;     /* m */
static const double PREDATOR_PIXELS = 0.011; /* of the picture's height */

static double density_reach(const Actor *actor) {
    if (actor_medium(actor) == MEDIUM_FLOOR || !actor->frame.shape_count)
        return CROWD_DENSITY_REACH;
    return FLOCK_DENSITY_REACH * actor->frame.shapes[0].size.x;
}

double figures_ramp_top(const Actor *actor, Colouring colouring) {
    Medium medium = actor_medium(actor);
    if (colouring == COLOUR_BY_SPEED) {
        if (medium == MEDIUM_FLOOR) return WALKING_SPEED_TOP;
        return medium_has_creatures(medium) ? PART_SPEED_TOP : fmax(1.5 * actor->first_speed, 1);
    }
    if (medium == MEDIUM_FLOOR) return CROWD_DENSITY_TOP;
    double reach = density_reach(actor), area = M_PI * reach * reach;
    return FLOCK_NEIGHBOURS_TOP / (medium_has_ground(medium) ? area : area * reach * 4 / 3);
}

static Colour colour_of(const Shape *shape, const FigureStyle *style, double density) {
    switch (style->colouring) {
    case COLOUR_BY_HEADING: return palette_heading(quat_rotate(shape->rotation, vec3(1, 0, 0)));
    case COLOUR_BY_SPEED: return palette_speed(vec3_length(shape->velocity) / style->top);
    case COLOUR_BY_DENSITY: return palette_density(density / style->top);
    case COLOUR_BY_STATE: return palette_state(shape->state);
    default: return (shape->form == FORM_BOX ? palette_group : palette_agents)(shape->group);
    }
}

/* A scattered flock would shrink to dust, so boids have a least size on the screen. The more of
 * them there are, the smaller it is. */
static double drawn_diameter(const Scene *scene, const Shape *agent, int count) {
    if (agent->form != FORM_BOID) return agent->size.x;
    double pixels = scene->camera.area.height * fmin(SMALLEST_BOID, FLOCK_COVER / sqrt(count));
    return fmax(agent->size.x,
                fmax(pixels, 1) * camera_pixel_size(&scene->camera, agent->position));
}

static void add_boid(Scene *scene, const Shape *boid, double diameter, Colour colour) {
    Vec3 size = vec3_scale(BOID_BUILD, diameter), position = boid->position;
    if (scene->medium == MEDIUM_PLANE) position.z += size.z;
    scene_add_solid(scene, MESH_BOID, position, boid->rotation, size,
                    colour_faded(colour, 1 - BOID_GLOW));
}

static void add_person(Scene *scene, const Shape *person, Colour colour) {
    double diameter = person->size.x;
    Vec3 size = {PERSON_BUILD.x * diameter, PERSON_BUILD.y * diameter,
                 person->size.z > 2 * diameter ? person->size.z : PERSON_HEIGHT};
    Vec3 middle = {person->position.x, person->position.y, size.z / 2};
    Quat rotation = person->rotation;
    if (person->state == STATE_FALLEN) {
        rotation = quat_multiply(rotation, quat_about(vec3(0, 1, 0), M_PI_2));
        middle.z = size.x / 2;
    }
    bool distant = diameter < DISTANT_PERSON * camera_pixel_size(&scene->camera, middle);
    scene_add_solid(scene, distant ? MESH_DISTANT_PERSON : MESH_PERSON, middle, rotation, size,
                    colour);
}

/* Every other part of a node is a little paler, so that a chain of them reads as segments. */
static Colour banded(Colour colour, const Frame *frame, int index) {
    int earlier = 0;
    for (int i = 0; i < index; i++) earlier += frame->shapes[i].group == frame->shapes[index].group;
    return earlier % 2 ? colour_between(colour, (Colour)RGB(0xfff0cc), BAND_PALENESS) : colour;
}

static void add_orb(Scene *scene, Vec3 position, double radius, Colour glow) {
    Colour core = colour_faded(colour_between(glow, WHITE, 0.75), 0);
    scene_add_solid(scene, MESH_SPHERE, position, QUAT_IDENTITY,
                    vec3(2 * radius, 2 * radius, 2 * radius), core);
    static const struct { double radii, opacity; } HALOES[] = {{9, 0.2}, {4.2, 0.4}, {2.2, 0.85}};
    for (size_t i = 0; i < sizeof HALOES / sizeof *HALOES; i++) {
        Knot halo = {position, radius * HALOES[i].radii, colour_faded(glow, HALOES[i].opacity)};
        scene_add_disc(scene, INK_BEHIND, STROKE_FACING, halo, 1);
    }
}

static void add_marker(Scene *scene, Vec3 position) {
    if (!medium_has_creatures(scene->medium)) {
        double height = scene->camera.area.height * camera_pixel_size(&scene->camera, position);
        add_orb(scene, position, PREDATOR_PIXELS * height, PREDATOR_COLOUR);
        return;
    }
    scene->has_lamp = true;
    scene->lamp = position;
    if (scene->medium == MEDIUM_LAND) {
        Knot pool = {vec3(position.x, position.y, 0), 12 * LIGHT_RADIUS,
                     colour_faded(LIGHT_COLOUR, 0.5)};
        scene_add_disc(scene, INK_BEHIND, STROKE_FLAT, pool, 1);
        position.z = fmax(position.z, LIGHT_RADIUS);
    }
    /* Over blue water, a thin wash of amber would look green. */
    add_orb(scene, position, LIGHT_RADIUS,
            colour_between(LIGHT_COLOUR, WHITE, scene->medium == MEDIUM_WATER ? 0.6 : 0));
}

void figures_add(Scene *scene, const Actor *actor, const FigureStyle *style) {
    const Frame *frame = &actor->frame;
    double *densities = NULL;
    if (style->colouring == COLOUR_BY_DENSITY)
        densities = local_densities(frame, medium_has_ground(scene->medium), density_reach(actor));
    if (style->trails && medium_has_creatures(scene->medium))
        trail_add_creature(scene, actor, style->lane);

    for (int i = 0; i < frame->shape_count; i++) {
        const Shape *shape = &frame->shapes[i];
        Colour colour = colour_of(shape, style, densities ? densities[i] : 0);
        if (shape->form == FORM_BOX) {
            if (style->colouring == COLOUR_BY_GROUP) colour = banded(colour, frame, i);
            scene_add_solid(scene, MESH_PART, actor_place(actor, shape->position),
                            quat_multiply(actor->turn, shape->rotation), shape->size, colour);
            continue;
        }
        double diameter = drawn_diameter(scene, shape, frame->shape_count);
        if (shape->form == FORM_BOID)
            add_boid(scene, shape, diameter, colour);
        else
            add_person(scene, shape, colour);
        if (style->trails) trail_add_agent(scene, actor, shape, diameter, colour);
    }
    if (frame->has_marker) add_marker(scene, actor_place(actor, frame->marker));
    free(densities);
}
