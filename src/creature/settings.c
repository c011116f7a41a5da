#include "creature/settings.h"

#include "genome/graph.h"

static const char *const solver_names[] = {"auto", "exact", "iterative", NULL};
static const char *const effector_names[] = {"motor", "torque", NULL};

static const Setting world_rows[] = {
    REAL_ROW(WorldSettings, duration, "10", "s", 0.05, 3600, "length of a trial, after settling"),
    INTEGER_ROW(WorldSettings, substeps, "1", "", 1, 100,
                "physics steps in each 1/60 s control tick"),
    CHOICE_ROW(WorldSettings, solver, "auto", solver_names,
               "auto is exact in water, and on land in each step with few constraints"),
    INTEGER_ROW(WorldSettings, iterations, "14", "", 1, 1000, "sweeps of the iterative solver"),
    REAL_ROW(WorldSettings, heading, "0", "degrees", -3600, 3600,
             "turns the creature about z at the start"),
    REAL_ROW(WorldSettings, gravity, "9.81", "m/s^2", 0, 100, "pull toward -z; none in water"),
    REAL_ROW(WorldSettings, friction, "1", "", 0, 10, "coefficient of friction with the ground"),
    REAL_ROW(WorldSettings, drag, "1", "", 0, 100, "in water: each face's drag coefficient"),
    REAL_ROW(WorldSettings, viscosity, "0", "Pa s/m", 0, 1e6,
             "in water: pressure on a face for each m/s of its speed"),
    {0},
};

static const Setting body_rows[] = {
    INTEGER_ROW(BodySettings, min_parts, "2", "", 1, MAX_PARTS, "fewest parts of a body"),
    INTEGER_ROW(BodySettings, max_parts, "16", "", 1, MAX_PARTS, "most parts of a body"),
    REAL_ROW(BodySettings, strength, "20000", "Pa", 0, 1e7,
             "a muscle's greatest torque is strength x cross-section^1.5"),
    CHOICE_ROW(BodySettings, effector, "motor", effector_names,
               "a motor servos to an angle; raw torque invites cheats"),
    {0},
};

static const Setting light_row = {
    .type = SETTING_VECTOR, .least = 3, .most = 3, .min = -1e4, .max = 1e4, .unit = "m"};

static const Setting follow_rows[] = {
    {.name = "lights",
     .type = SETTING_LIST,
     .offset = offsetof(FollowSettings, lights),
     .item = &light_row,
     .size = sizeof(SettingVector),
     .most = 256,
     .unit = "m",
     .help = "[x, y, z] from the creature's start, one trial each; by default spread at random"},
    BOOLEAN_ROW(FollowSettings, blind, "false", "zeroes the light sensors, as a control"),
    REAL_ROW(FollowSettings, distance, "4", "m", 1.5, 1000, "how far away the random lights are"),
    INTEGER_ROW(FollowSettings, trials, "4", "", 1, 128,
                "how many random lights; a confirmation has twice as many"),
    {0},
};

const Setting creature_settings[] = {
    SECTION_ROW(CreatureSettings, world, world_rows, "physics"),
    SECTION_ROW(CreatureSettings, creature, body_rows, "bodies"),
    {0},
};

const Setting follow_settings[] = {
    SECTION_ROW(CreatureSettings, follow, follow_rows, "lights"),
    {0},
};
