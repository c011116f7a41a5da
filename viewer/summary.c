#include "viewer/summary.h"

#include "viewer/scene/compose.h"

static json_t *vector_json(Vec3 v) {
    return json_pack("[o,o,o]", json_number_or_null(v.x), json_number_or_null(v.y),
                     json_number_or_null(v.z));
}

static json_t *subject_json(const ViewedSubject *entry) {
    const Individual *individual = &entry->subject.individual;
    RescoreState rescore = entry->rescore.state;
    bool compared = rescore == RESCORE_MATCHES || rescore == RESCORE_DIFFERS;
    bool replayed = compared || rescore == RESCORE_FRESH;
    return json_pack(
        "{s:I,s:i,s:o,s:o,s:o}", "id", (json_int_t)individual->id, "generation",
        individual->generation, "fitness",
        json_number_or_null(entry->subject.has_fitness ? individual->score.fitness : NAN),
        "replay_fitness", json_number_or_null(replayed ? entry->rescore.fitness : NAN),
        "replay_matches", compared ? json_boolean(rescore == RESCORE_MATCHES) : json_null());
}

/* Read back from the list that the renderer is given. */
static json_t *parts_json(const RenderScene *scene) {
    json_t *parts = json_array();
    for (int i = 0; i < ITEM_COUNT(scene->solids[MESH_PART], Solid); i++) {
        const Solid *part = &ITEMS(scene->solids[MESH_PART], Solid)[i];
        Quat q = solid_rotation(part);
        json_array_append_new(parts,
                              json_pack("{s:o,s:[f,f,f,f],s:o}", "position",
                                        vector_json(solid_position(part)), "rotation", q.w, q.x,
                                        q.y, q.z, "size", vector_json(solid_size(part))));
    }
    return parts;
}

static json_t *pane_json(const Viewer *viewer, const Pane *pane) {
    static const char *const ROLES[] = {"subject", "untuned", "recorded"};
    const TrialPlayer *player = &viewer->players[pane->first];
    Shot shot = pane->camera.shot;
    RenderScene scene = {0};
    compose_scene(&scene, viewer, pane);
    json_t *json = json_pack(
        "{s:s,s:s,s:i,s:o,s:{s:o,s:f,s:f,s:f},s:o}", "role", ROLES[player->role], "colour",
        COLOURING_NAMES[viewer_colouring(viewer, player)], "shapes", player->frame.shape_count,
        "marker", player->frame.has_marker ? vector_json(player->frame.marker) : json_null(),
        "camera", "target", vector_json(shot.target), "yaw", degrees(shot.yaw), "pitch",
        degrees(shot.pitch), "distance", shot.distance, "parts", parts_json(&scene));
    scene_free(&scene);
    return json;
}

static json_t *race_json(const Viewer *viewer) {
    const Race *race = &viewer->race;
    if (!race->count) return json_null();
    Standing standings[MOST_RACERS];
    race_standings(race, viewer->players, viewer->playback.time, standings);
    json_t *list = json_array();
    for (int i = 0; i < race->count; i++)
        json_array_append_new(
            list, json_pack("{s:i,s:o,s:o,s:b}", "subject", standings[i].lane, "distance",
                            json_number_or_null(standings[i].distance), "time",
                            json_number_or_null(standings[i].time), "out", standings[i].is_out));
    return json_pack("{s:o,s:o}", "finish",
                     json_number_or_null(race->finish > 0 ? race->finish : NAN), "standings", list);
}

json_t *summary_of(const Viewer *viewer) {
    json_t *subjects = json_array(), *panes = json_array();
    for (int i = 0; i < viewer->entry_count; i++)
        json_array_append_new(subjects, subject_json(&viewer->entries[i]));
    for (int i = 0; i < viewer->pane_count; i++)
        json_array_append_new(panes, pane_json(viewer, &viewer->panes[i]));
    return json_pack("{s:f,s:o,s:i,s:o,s:o,s:o}", "time", viewer->playback.time, "duration",
                     json_number_or_null(viewer_duration(viewer)), "trial", viewer->mode.trial,
                     "subjects", subjects, "panes", panes, "race", race_json(viewer));
}
