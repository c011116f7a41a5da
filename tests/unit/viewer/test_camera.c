/* Fitting, orbiting, projecting and picking. */
#include "base/random.h"
#include "display/camera.h"
#include "testing.h"

static const Rectangle AREA = {100, 50, 800, 400};
static const Shot SHOT = {{1, 2, 0.5}, 0.7, 0.3, .distance = 6};

static Vec3 random_point(Random *random, double reach) {
    Vec3 point;
    point.x = random_between(random, -reach, reach);
    point.y = random_between(random, -reach, reach);
    point.z = random_between(random, -reach, reach);
    return point;
}

TEST(a_fit_holds_every_point_centres_them_and_wastes_no_room) {
    Random random = random_stream(1, "fit", 0, 0);
    for (int round = 0; round < 200; round++) {
        Spheroid points[5];
        for (int i = 0; i < 5; i++) points[i] = (Spheroid){.centre = random_point(&random, 10)};
        Vec3 angles = random_point(&random, 1.5);
        Camera camera =
            camera_of(shot_fit(points, 5, 2 * angles.x, angles.y, (Viewport){.area = AREA}),
                      (Orbit){0}, false, AREA);
        double left = INFINITY, right = -INFINITY, top = INFINITY, bottom = -INFINITY;
        for (int i = 0; i < 5; i++) {
            Vec3 seen = camera_project(&camera, points[i].centre);
            assert_true(seen.z > 0);
            left = fmin(left, seen.x - AREA.x);
            right = fmax(right, seen.x - AREA.x);
            top = fmin(top, seen.y - AREA.y);
            bottom = fmax(bottom, seen.y - AREA.y);
        }
        assert_near(fmin(left, top), 0, 0.01);
        assert_near(left + right, AREA.width, 0.01);
        assert_near(top + bottom, AREA.height, 0.01);
    }
}

TEST(a_fit_keeps_clear_of_the_panels) {
    Spheroid ends[] = {{.centre = {0, 0, 0}}, {.centre = {0, 0, 5}}};
    Camera camera = camera_of(shot_fit(ends, 2, 0, 0, (Viewport){AREA, .top = 70, .bottom = 30}),
                              (Orbit){0}, false, AREA);
    assert_near(camera_project(&camera, ends[1].centre).y, AREA.y + 70, 0.01);
    assert_near(camera_project(&camera, ends[0].centre).y, AREA.y + AREA.height - 30, 0.01);
}

TEST(picking_undoes_projecting) {
    Camera camera = camera_of(SHOT, (Orbit){0}, true, AREA);
    Vec3 point = {2.5, 2.2, 0}, seen = camera_project(&camera, point);
    Vec3 picked = camera_pick(&camera, seen.x, seen.y, vec3(0, 0, 0), vec3(0, 0, 1), 100);
    assert_near(bestiary_distance(picked, point), 0, 1e-9);
}

TEST(a_pick_in_the_sky_stays_within_reach) {
    Camera camera = camera_of(SHOT, (Orbit){0}, true, AREA);
    Vec3 picked = camera_pick(&camera, 500, AREA.y, vec3(0, 0, 0), vec3(0, 0, 1), 20);
    assert_near(bestiary_distance(picked, camera.eye), 20, 1e-9);
}

TEST(orbiting_keeps_the_target_in_the_middle_and_turns_the_near_side_with_the_pointer) {
    Camera before = camera_of(SHOT, (Orbit){0}, false, AREA);
    Orbit orbit = {0};
    orbit_turn(&orbit, 0.1, 0.1);
    Camera after = camera_of(SHOT, orbit, false, AREA);
    Vec3 middle = camera_project(&after, SHOT.target);
    assert_near(hypot(middle.x - 500, middle.y - 250), 0, 1e-9);
    assert_near(middle.z, SHOT.distance, 1e-9);
    Vec3 near_side = camera_project(&after, vec3_sub(SHOT.target, before.forward));
    assert_true(near_side.x > 510 && near_side.y > 260);
}

TEST(panning_moves_the_scene_with_the_pointer_at_any_zoom) {
    for (int notches = -5; notches <= 5; notches += 5) {
        Orbit orbit = {0};
        orbit_zoom(&orbit, notches);
        orbit_pan(&orbit, 0.25, -0.1);
        Camera camera = camera_of(SHOT, orbit, false, AREA);
        Vec3 seen = camera_project(&camera, SHOT.target);
        assert_near(seen.x, 500 + 0.25 * AREA.height, 1e-9);
        assert_near(seen.y, 250 - 0.1 * AREA.height, 1e-9);
        assert_true((seen.z < SHOT.distance - 1) == (notches > 0));
    }
}

TEST(no_mouse_work_takes_the_eye_under_the_ground_or_over_the_top) {
    Random random = random_stream(2, "mouse", 0, 0);
    Orbit orbit = {0};
    for (int i = 0; i < 2000; i++) {
        Vec3 turn = random_point(&random, 1), pan = random_point(&random, 1);
        orbit_turn(&orbit, turn.x, turn.y);
        orbit_pan(&orbit, pan.x, pan.y);
        orbit_zoom(&orbit, 10 * turn.z);
        Camera camera = camera_of(SHOT, orbit, true, AREA);
        assert_true(camera.eye.z > 0 && camera.up.z > 0 && camera.shot.distance > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fit_holds_every_point_centres_them_and_wastes_no_room),
        cmocka_unit_test(a_fit_keeps_clear_of_the_panels),
        cmocka_unit_test(picking_undoes_projecting),
        cmocka_unit_test(a_pick_in_the_sky_stays_within_reach),
        cmocka_unit_test(
            orbiting_keeps_the_target_in_the_middle_and_turns_the_near_side_with_the_pointer),
        cmocka_unit_test(panning_moves_the_scene_with_the_pointer_at_any_zoom),
        cmocka_unit_test(no_mouse_work_takes_the_eye_under_the_ground_or_over_the_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
