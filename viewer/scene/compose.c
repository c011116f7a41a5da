#include "viewer/scene/compose.h"

#include "display/framing.h"
#include "viewer/scene/figures.h"
#include "viewer/scene/motes.h"
#include "viewer/scene/scenery.h"

static void add_start_line(RenderScene *scene, const TrialPlayer *players, int count) {
    Vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        const TrialPlayer *player = &players[i * (count - 1)];
        double half_lane = frame_cache_largest(player->cache).radius;
        ends[i] = vec3(0, player_place(player, player->start).y + (i ? half_lane : -half_lane), 0);
    }
    scene_add_outline(scene, LAYER_BEHIND, STROKE_FLAT, ends, 2, 0.03, WHITE);
}

void compose_scene(RenderScene *scene, const Viewer *viewer, const Pane *pane) {
    const TrialPlayer *players = &viewer->players[pane->first];
    scene_clear(scene);
    scene->medium = player_medium(players);
    scene->camera = pane->camera;
    scene->time = viewer->playback.time;
    scene->plain = viewer->options.plain;
    scene->cell = framing_grid_cell(players);
    scene->sun = framing_sun(scene->medium, pane->shot);

    if (!medium_has_ground(scene->medium)) motes_add(scene);
    if (pane->count > 1 && scene->medium == MEDIUM_LAND)
        add_start_line(scene, players, pane->count);
    scenery_add(scene, player_stage(players));
    for (int i = 0; i < pane->count; i++) {
        Colouring colouring = viewer_colouring(viewer, &players[i]);
        FigureStyle style = {colouring, viewer->options.trails, pane->count > 1 ? i : -1};
        figures_add(scene, &players[i], &style);
    }
}
