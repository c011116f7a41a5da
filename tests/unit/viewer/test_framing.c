/* The automatic camera, races and panes. */
#include "display/extent.h"
#include "fake_task.h"
#include "testing.h"

static const Rectangle AREA = {0, 0, 1280, 720};

/* The share of the picture's width that a player spans. It fails if any corner is outside. */
static double width_in_picture(const Pane *pane, const TrialPlayer *player) {
    double left = INFINITY, right = -INFINITY;
    for (int i = 0; i < 8 * player->frame.shape_count; i++) {
        const Shape *shape = &player->frame.shapes[i / 8];
        Vec3 half = vec3_scale(shape->size, 0.5);
        Vec3 corner = quat_rotate(shape->rotation, box_corner(vec3_scale(half, -1), half, i % 8));
        Vec3 seen =
            camera_project(&pane->camera, player_place(player, vec3_add(shape->position, corner)));
        if (seen.z <= 0 || !rectangle_holds(pane->camera.area, seen.x, seen.y))
            FAIL_TEST("at %g s, a corner of %d parts is at (%g, %g)", player->frame.time,
                      player->frame.shape_count, seen.x, seen.y);
        left = fmin(left, seen.x);
        right = fmax(right, seen.x);
    }
    return (right - left) / pane->camera.area.width;
}

TEST(a_creature_of_any_size_fills_the_picture_and_stays_in_it) {
    FakeTask fakes[] = {{MEDIUM_LAND, 2, 0.05, .velocity = {0.3, 0, 0}},
                        {MEDIUM_LAND, 16, 1, .velocity = {-3, 1, 0}},
                        {MEDIUM_WATER, 1, 0.05, .velocity = {0, 0, -1}},
                        {MEDIUM_WATER, 16, 0.4, .velocity = {2, 0, 1}}};
    for (int i = 0; i < COUNT_OF(fakes); i++) {
        Viewer *viewer = fake_viewer(&fakes[i], 1, 0, AREA);
        for (int tenth = 0; tenth <= 40; tenth++) {
            fake_viewer_go(viewer, tenth / 10.0, AREA);
            assert_true(width_in_picture(viewer->panes, viewer->players) > 0.15);
        }
        fake_viewer_free(viewer);
    }
}

TEST(the_camera_follows_the_journey_and_not_the_gait) {
    FakeTask fake = {MEDIUM_WATER, 1, 1, .velocity = {2, 0, 0}, .duration = 8};
    Viewer *viewer = fake_viewer(&fake, 1, 0, AREA);
    double distance = viewer->panes->shot.distance;
    for (int step = 0; step <= 100; step++) {
        double time = step * 0.08;
        fake_viewer_go(viewer, time, AREA);
        assert_near(viewer->panes->shot.target.x, 2 * time, 1e-6);
        assert_near(viewer->panes->shot.distance, distance, 1e-9);
        if (time > 1.5 && time < 6.5)
            assert_near(viewer->panes->shot.target.y, 0, 0.01); /* it sways by 0.3 */
    }
    fake_viewer_free(viewer);
}

TEST(the_shot_depends_on_the_time_and_not_on_the_way_there) {
    FakeTask fake = {MEDIUM_AIR, 30, 0.5, .velocity = {5, 1, 0}};
    Viewer *jumped = fake_viewer(&fake, 1, 2, AREA), *played = fake_viewer(&fake, 1, 4, AREA);
    for (int tenth = 0; tenth <= 20; tenth++) fake_viewer_go(played, tenth / 10.0, AREA);
    assert_memory_equal(&jumped->panes->shot, &played->panes->shot, offsetof(Shot, long_lens));
    fake_viewer_free(jumped);
    fake_viewer_free(played);
}

TEST(racers_start_level_run_the_same_way_and_are_all_in_the_picture) {
    for (Medium medium = MEDIUM_LAND; medium <= MEDIUM_WATER; medium++) {
        FakeTask fakes[] = {
            {medium, 3, 0.3, .velocity = {1, 0, 0}},
            {medium, 5, 0.4, .velocity = {0, -2, 0}},
            {medium, 2, 0.2, .velocity = {-0.3, 0, medium == MEDIUM_WATER ? 0.4 : 0}}};
        Viewer *viewer = fake_viewer(fakes, 3, 4, AREA);
        assert_int_equal(viewer->pane_count, 1);
        double edge = -INFINITY;
        for (int i = 0; i < 3; i++) {
            const TrialPlayer *player = &viewer->players[i];
            Vec3 start = player_place(player, player->start);
            Vec3 end = player_place(player, extent_of_frame(&player->frame).centre);
            assert_near(start.x, 0, 1e-9);
            assert_near(end.x, 4 * vec3_length(fakes[i].velocity), 1e-9);
            assert_near(end.y, start.y, 1e-9);
            double across = medium == MEDIUM_LAND ? start.y : hypot(start.y, start.z);
            assert_true(across - frame_cache_largest(player->cache).radius > edge);
            edge = across + frame_cache_largest(player->cache).radius;
            width_in_picture(viewer->panes, player);
        }
        fake_viewer_free(viewer);
    }
}

TEST(a_race_has_a_finish_and_standings) {
    FakeTask fakes[] = {{MEDIUM_LAND, 1, 0.3, .velocity = {0, 1.75, 0}},
                        {MEDIUM_LAND, 1, 0.3, .velocity = {2, 0, 0}, .duration = 1},
                        {MEDIUM_LAND, 1, 0.3, .velocity = {-1, 0, 0}},
                        {MEDIUM_LAND, 1, 0.3, .velocity = {3, 0, 0}, .ends_at = 1}};
    Viewer *viewer = fake_viewer(fakes, 4, 4, AREA);
    Standing standings[4];
    race_standings(&viewer->race, viewer->players, 4, standings);
    assert_near(viewer->race.finish, 6, 0);
    static const int ORDER[] = {1, 0, 2, 3};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(standings[i].lane, ORDER[i]);
        assert_int_equal(standings[i].is_out, i == 3);
    }
    assert_near(standings[0].time, 3, 1e-6); /* it ran on past the end of its own short trial */
    assert_near(standings[1].time, 6 / 1.75, 0.06); /* it sways along its lane */
    assert_near(standings[2].distance, 4, 1e-6);

    fake_viewer_go(viewer, 0.5, AREA);
    race_standings(&viewer->race, viewer->players, 0.5, standings);
    assert_true(standings[0].lane == 3 && isinf(standings[1].time));
    fake_viewer_free(viewer);
}

TEST(a_flock_in_water_is_shown_as_a_flock) {
    FakeTask fakes[] = {{MEDIUM_WATER, 9, 0.3, .velocity = {1, 0, 0}, .is_flock = true},
                        {MEDIUM_WATER, 9, 0.3, .velocity = {1, 0, 0}, .is_flock = true}};
    Viewer *viewer = fake_viewer(fakes, 2, 1, AREA);
    assert_int_equal(viewer->pane_count, 2);
    assert_int_equal(viewer_colouring(viewer, viewer->players), COLOUR_BY_HEADING);
    fake_viewer_free(viewer);
}

TEST(subjects_that_cannot_race_share_out_every_pixel) {
    FakeTask fakes[MOST_SUBJECTS];
    for (int count = 2; count <= MOST_SUBJECTS; count++) {
        for (int i = 0; i < count; i++)
            fakes[i] = (FakeTask){i % 2 ? MEDIUM_LAND : MEDIUM_WATER, 1, 0.3, .duration = 0.1};
        Viewer *viewer = fake_viewer(fakes, count, 0, (Rectangle){0, 0, 101, 67});
        assert_int_equal(viewer->pane_count, count);
        for (int y = 0; y < 67; y++) {
            for (int x = 0; x < 101; x++) {
                int owners = 0;
                for (int i = 0; i < count; i++)
                    owners += rectangle_holds(viewer->panes[i].camera.area, x, y);
                assert_int_equal(owners, 1);
            }
        }
        fake_viewer_free(viewer);
    }
}

TEST(a_long_floor_plan_lies_along_the_picture_even_with_nobody_on_it) {
    static const Vec3 RING[] = {{0, -9, 0}, {2, -9, 0}, {2, 9, 0}, {0, 9, 0}, {0, -9, 0}};
    Scenery floor = {SCENERY_FLOOR, RING, 5, 0};
    FakeTask fake = {MEDIUM_FLOOR, .scenery = &floor, .scenery_count = 1};
    Viewer *viewer = fake_viewer(&fake, 1, 1, AREA);
    Vec3 seen[4];
    for (int i = 0; i < 4; i++) {
        seen[i] = camera_project(&viewer->panes->camera, RING[i]);
        assert_true(rectangle_holds(AREA, seen[i].x, seen[i].y));
    }
    assert_true(fabs(seen[2].x - seen[1].x) > 0.7 * AREA.width);
    fake_viewer_free(viewer);
}

TEST(no_storey_hides_another_and_one_can_be_shown_alone) {
    enum { FLOORS = 4 };
    Vec3 rings[FLOORS][5];
    Scenery *floors = (Scenery[FLOORS]){0};
    for (int i = 0; i < FLOORS; i++) {
        for (int k = 0; k < 5; k++)
            rings[i][k] = vec3(k == 1 || k == 2 ? 12 : 0, k == 2 || k == 3 ? 20 : 0, 3 * i - 3);
        floors[i] = (Scenery){SCENERY_FLOOR, rings[i], 5, 0};
    }
    FakeTask fake = {MEDIUM_FLOOR, 1, 0.4, .scenery = floors, .scenery_count = FLOORS};
    Viewer *viewer = fake_viewer(&fake, 1, 0, AREA);
    const Camera *camera = &viewer->panes->camera;
    const Scenery *shown = player_stage(viewer->players)->scenery;
    for (int i = 0; i < 4 * FLOORS; i++) {
        Vec3 corner = shown[i / 4].points[i % 4], seen = camera_project(camera, corner);
        assert_true(rectangle_holds(AREA, seen.x, seen.y));
        if (i / 4 + 1 == FLOORS) continue;
        double share = (shown[i / 4 + 1].points[0].z - corner.z) / (camera->eye.z - corner.z);
        Vec3 above = vec3_between(corner, camera->eye, share);
        assert_false(share > 0 && share < 1 && above.x > 0 && above.x < 12 && above.y > 0 &&
                     above.y < 20);
    }

    /* The fake's walker is a little above the second floor, as on a stair to the third. */
    for (int storey = 1; storey <= FLOORS; storey++) {
        assert_ok(viewer_open_trials(viewer, (ViewMode){.storey = storey}, &error));
        assert_int_equal(player_stage(viewer->players)->scenery_count, 1);
        assert_near(player_stage(viewer->players)->scenery->points[0].z, 0, 0);
        assert_int_equal(viewer->players->frame.shape_count, storey == 2 || storey == 3);
    }
    fake_viewer_free(viewer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_creature_of_any_size_fills_the_picture_and_stays_in_it),
        cmocka_unit_test(the_camera_follows_the_journey_and_not_the_gait),
        cmocka_unit_test(the_shot_depends_on_the_time_and_not_on_the_way_there),
        cmocka_unit_test(racers_start_level_run_the_same_way_and_are_all_in_the_picture),
        cmocka_unit_test(a_race_has_a_finish_and_standings),
        cmocka_unit_test(a_flock_in_water_is_shown_as_a_flock),
        cmocka_unit_test(subjects_that_cannot_race_share_out_every_pixel),
        cmocka_unit_test(no_storey_hides_another_and_one_can_be_shown_alone),
        cmocka_unit_test(a_long_floor_plan_lies_along_the_picture_even_with_nobody_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
