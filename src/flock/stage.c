/* A scene as the scenery of a track. */
#include "flock/scene.h"

static Scenery at_point(SceneryKind kind, Vec3 point, double radius, Arena *arena) {
    return (Scenery){kind, arena_copy(arena, &point, sizeof point), 1, radius};
}

static Scenery about(SceneryKind kind, Vec3 centre, Vec3 half, Arena *arena) {
    Vec3 corners[] = {vec3_sub(centre, half), vec3_add(centre, half)};
    return (Scenery){kind, arena_copy(arena, corners, sizeof corners), 2, 0};
}

static Scenery obstacle_scenery(const FlockScene *scene, const ObstacleSettings *obstacle,
                                Arena *arena) {
    if (obstacle->sphere.count)
        return at_point(SCENERY_SPHERE, scene_vector(scene, obstacle->sphere), obstacle->radius,
                        arena);
    if (obstacle->box.count)
        return about(SCENERY_BOX, scene_vector(scene, obstacle->box),
                     vec3_scale(scene_vector(scene, obstacle->size), 0.5), arena);
    const SettingVector *written = obstacle->wall.items;
    Vec3 *points = ARENA_NEW(arena, Vec3, obstacle->wall.count);
    for (int i = 0; i < obstacle->wall.count; i++)
        points[i] = vec3(written[i].values[0], written[i].values[1], 0);
    return (Scenery){SCENERY_WALL, points, obstacle->wall.count, 0};
}

static int add_targets(const FlockScene *scene, const GroupPlan *plan, Scenery *scenery,
                       Arena *arena) {
    int count = 0;
    const DestinationSettings *destination = plan->settings->destination;
    if (destination)
        scenery[count++] = at_point(SCENERY_TARGET, scene_vector(scene, destination->centre),
                                    destination->radius, arena);
    for (int i = 0; i < plan->behaviour_count; i++) {
        SettingVector target = plan->behaviours[i].settings->target;
        if (target.count)
            scenery[count++] = at_point(SCENERY_TARGET, scene_vector(scene, target), 0, arena);
    }
    return count;
}

Stage scene_stage(const FlockScene *scene, Arena *arena) {
    const SceneSettings *settings = scene->settings;
    Scenery *scenery = ARENA_NEW(arena, Scenery,
                                 1 + settings->obstacles.count + settings->paths.count +
                                     scene->group_count * (1 + BEHAVIOUR_COUNT));
    int count = 0;
    if (scene->bounded) scenery[count++] = about(SCENERY_BOUNDS, (Vec3){0}, scene->half_box, arena);
    const ObstacleSettings *obstacles = settings->obstacles.items;
    for (int i = 0; i < settings->obstacles.count; i++)
        scenery[count++] = obstacle_scenery(scene, &obstacles[i], arena);
    for (int i = 0; i < settings->paths.count; i++) {
        const Path *path = &scene->paths[i];
        scenery[count++] = (Scenery){SCENERY_PATH, path->points, path->count, path->radius};
    }
    for (int g = 0; g < scene->group_count; g++)
        count += add_targets(scene, &scene->groups[g], scenery + count, arena);
    return (Stage){.medium = settings->dimensions == 3 ? MEDIUM_AIR : MEDIUM_PLANE,
                   .form = FORM_BOID,
                   .tick = scene->tick,
                   .duration = (double)(scene->step_count - scene->warmup_steps) * scene->tick,
                   .scenery = scenery,
                   .scenery_count = count,
                   .group_names = scene->group_names,
                   .group_count = scene->group_count};
}
