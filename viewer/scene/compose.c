#include "viewer/scene/compose.h"

#include "viewer/model/extent.h"
#include "viewer/scene/figures.h"
#include "viewer/scene/motes.h"
#include "viewer/scene/scenery.h"

/* Degrees from the automatic shot's line of sight: over the viewer's left shoulder, so that faces
 * are lit and shadows fall in view. */
static const double SUN_BEARING = 112;
static const double TINY_BODY = 0.2;     /* m of radius: it would get lost in a square metre */
static const double CELL_IN_AGENTS = 30; /* diameters, to the nearest power of ten metres */

static double cell_for(const Actor *actor) {
    if (actor_medium(actor) == MEDIUM_WATER)
        return exp2(round(log2(1.4 * reel_largest(actor->reel).radius)));
    if (actor_medium(actor) == MEDIUM_LAND && reel_largest(actor->reel).radius < TINY_BODY)
        return 0.25;
    if (actor_medium(actor) != MEDIUM_PLANE || !actor->frame.shape_count) return 1;
    return pow(10, round(log10(CELL_IN_AGENTS * actor->frame.shapes[0].size.x)));
}

static void add_start_line(Scene *scene, const Actor *actors, int count) {
    Vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        const Actor *actor = &actors[i * (count - 1)];
        double half_lane = reel_largest(actor->reel).radius;
        ends[i] = vec3(0, actor_place(actor, actor->start).y + (i ? half_lane : -half_lane), 0);
    }
    scene_add_outline(scene, INK_BEHIND, STROKE_FLAT, ends, 2, 0.03, WHITE);
}

void compose_scene(Scene *scene, const Show *show, const Pane *pane) {
    const Actor *actors = &show->actors[pane->first];
    scene_clear(scene);
    scene->medium = actor_medium(actors);
    scene->camera = pane->camera;
    scene->time = show->playback.time;
    scene->plain = show->look.plain;
    scene->cell = cell_for(actors);
    double bearing = pane->shot.yaw + radians(SUN_BEARING);
    double height = radians(palette_theme(scene->medium)->sun_height);
    scene->sun = vec3(cos(bearing) * cos(height), sin(bearing) * cos(height), sin(height));

    if (!medium_has_ground(scene->medium)) motes_add(scene);
    if (pane->count > 1 && scene->medium == MEDIUM_LAND) add_start_line(scene, actors, pane->count);
    scenery_add(scene, reel_stage(actors->reel));
    for (int i = 0; i < pane->count; i++) {
        Colouring colouring = show_colouring(show, &actors[i]);
        FigureStyle style = {colouring, figures_ramp_top(&actors[i], colouring), show->look.trails,
                             pane->count > 1 ? i : -1};
        figures_add(scene, &actors[i], &style);
    }
}
