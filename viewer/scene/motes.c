#include "viewer/scene/motes.h"

#include "base/random.h"

enum { MOTE_CELLS = 6 }; /* to each side of the camera's target */

static bool may_be_seen(const Camera *camera, Vec3 cell, double spacing) {
    Vec3 middle = vec3_scale(vec3_add(cell, vec3(0.5, 0.5, 0.5)), spacing),
         offset = vec3_sub(middle, camera->eye);
    double depth = vec3_dot(offset, camera->forward) + spacing;
    return fabs(vec3_dot(offset, camera->up)) < depth * camera->slope_y + spacing &&
           fabs(vec3_dot(offset, camera->right)) < depth * camera->slope_x + spacing &&
           bestiary_distance(middle, camera->shot.target) < (MOTE_CELLS + 1) * spacing;
}

/* One mote lives somewhere in each cell of an endless lattice. */
static void add_mote(RenderScene *scene, Vec3 cell, double spacing, double strength) {
    const Camera *camera = &scene->camera;
    if (!may_be_seen(camera, cell, spacing)) return;
    Random random = random_stream((uint64_t)(int64_t)cell.x, "mote", (uint64_t)(int64_t)cell.y,
                                  (uint64_t)(int64_t)cell.z);
    cell.x += random_uniform(&random);
    cell.y += random_uniform(&random);
    cell.z += random_uniform(&random);
    double size = random_uniform(&random);
    Vec3 position = vec3_scale(cell, spacing), seen = camera_project(camera, position);
    double depth = seen.z / camera->shot.distance;
    double fade = 1 - bestiary_distance(position, camera->shot.target) / (MOTE_CELLS * spacing);
    fade = clamp(3 * fade, 0, 1) * clamp(4 * depth - 0.8, 0, 1);
    if (fade == 0 || !rectangle_holds(camera->area, seen.x, seen.y)) return;

    /* Those near the lens are out of focus: larger, softer and fainter. */
    double blur = scene->medium == MEDIUM_WATER ? clamp(1 - depth, 0, 1) : 0,
           growth = 1 + 2.5 * blur;
    StrokePoint mote = {position, spacing * (0.006 + 0.012 * size * size) * growth,
                        colour_faded(palette_theme(scene->medium)->mark, strength * fade / growth)};
    scene_add_disc(scene, depth < 0.7 ? LAYER_FRONT : LAYER_BEHIND, STROKE_FACING, mote, 0.6);
}

void motes_add(RenderScene *scene) {
    /* Lattices of doubling size take over from each other as the camera draws back. */
    double level = log2(scene->camera.shot.distance / (MOTE_CELLS * 0.8));
    double strength = scene->medium == MEDIUM_WATER ? 0.6 : 0.2;
    for (int step = 0; step < 2; step++) {
        double size = exp2(floor(level) + step);
        double share = 1 - fabs(floor(level) + step - level);
        Vec3 middle = vec3_scale(scene->camera.shot.target, 1 / size);
        middle = vec3(round(middle.x), round(middle.y), round(middle.z));
        for (int x = -MOTE_CELLS; x <= MOTE_CELLS; x++)
            for (int y = -MOTE_CELLS; y <= MOTE_CELLS; y++)
                for (int z = -MOTE_CELLS; z <= MOTE_CELLS; z++)
                    add_mote(scene, vec3_add(middle, vec3(x, y, z)), size, strength * sqrt(share));
    }
}
