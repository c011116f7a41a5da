#include "viewer/summary.h"

#include "viewer/scene/compose.h"

static json_t *vector_json(Vec3 v) {
    return json_pack("[o,o,o]", json_number_or_null(v.x), json_number_or_null(v.y),
                     json_number_or_null(v.z));
}

static json_t *subject_json(const Entry *entry) {
    const Individual *individual = &entry->subject.individual;
    VerdictState verdict = entry->verdict.state;
    bool compared = verdict == VERDICT_MATCHES || verdict == VERDICT_DIFFERS;
    bool replayed = compared || verdict == VERDICT_FRESH;
    return json_pack(
        "{s:I,s:i,s:o,s:o,s:o}", "id", (json_int_t)individual->id, "generation",
        individual->generation, "fitness",
        json_number_or_null(entry->subject.has_fitness ? individual->score.fitness : NAN),
        "replay_fitness", json_number_or_null(replayed ? entry->verdict.fitness : NAN),
        "replay_matches", compared ? json_boolean(verdict == VERDICT_MATCHES) : json_null());
}

/* Read back from the list that the renderer is given. */
static json_t *parts_json(const Scene *scene) {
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

static json_t *pane_json(const Show *show, const Pane *pane) {
    static const char *const ROLES[] = {"subject", "untuned", "recorded"};
    const Actor *actor = &show->actors[pane->first];
    Shot shot = pane->camera.shot;
    Scene scene = {0};
    compose_scene(&scene, show, pane);
    json_t *json = json_pack(
        "{s:s,s:s,s:i,s:o,s:{s:o,s:f,s:f,s:f},s:o}", "role", ROLES[actor->role], "colour",
        COLOURING_NAMES[show_colouring(show, actor)], "shapes", actor->frame.shape_count, "marker",
        actor->frame.has_marker ? vector_json(actor->frame.marker) : json_null(), "camera",
        "target", vector_json(shot.target), "yaw", degrees(shot.yaw), "pitch", degrees(shot.pitch),
        "distance", shot.distance, "parts", parts_json(&scene));
    scene_free(&scene);
    return json;
}

json_t *summary_of(const Show *show) {
    json_t *subjects = json_array(), *panes = json_array();
    for (int i = 0; i < show->entry_count; i++)
        json_array_append_new(subjects, subject_json(&show->entries[i]));
    for (int i = 0; i < show->pane_count; i++)
        json_array_append_new(panes, pane_json(show, &show->panes[i]));
    return json_pack("{s:f,s:o,s:i,s:o,s:o}", "time", show->playback.time, "duration",
                     json_number_or_null(show_duration(show)), "trial", show->casting.trial,
                     "subjects", subjects, "panes", panes);
}
