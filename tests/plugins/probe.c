/* A creature task that reports what it sees through the plugin interface, or misbehaves on
 * request. Tests also build it with another VERSION. */
#include <bestiary/creature_task.h>

#ifndef VERSION
#define VERSION BESTIARY_INTERFACE_VERSION
#endif

enum { RETURN_NAN, LIGHT_HEIGHT };
static const BestiarySetting settings[] = {
    {"nan", "", 0, 0, 1, "return NaN"},
    {"light_height", "m", 3, -100, 100, "where the light is moved to"},
    {0},
};

enum { PART_MASS, GROUNDED, DRAW, HEIGHT };
static const char *const measures[] = {"part_mass", "grounded", "draw", "height", NULL};

static void start(BestiaryTrial *trial, void *state) {
    (void)state;
    bestiary_measure(trial, DRAW, bestiary_random(trial));
    bestiary_move_light(trial, (BestiaryVector){0, 0, bestiary_setting(trial, LIGHT_HEIGHT)});
}

static double fitness(BestiaryTrial *trial, void *state) {
    (void)state;
    const BestiaryCreatureState *creature = bestiary_creature(trial);
    double mass = 0, grounded = 0;
    for (int i = 0; i < creature->part_count; i++) {
        BestiaryPartState part = bestiary_part(trial, i);
        mass += part.mass;
        grounded += part.on_ground && part.contacts;
    }
    bestiary_measure(trial, PART_MASS, mass);
    bestiary_measure(trial, GROUNDED, grounded);
    bestiary_measure(trial, HEIGHT, creature->light.z);
    return bestiary_setting(trial, RETURN_NAN) > 0 ? NAN : -creature->effort;
}

BESTIARY_EXPORT const BestiaryCreatureTask bestiary_creature_task = {
    .info = {VERSION, "probe", "looks around", "J", settings, measures},
    .medium = BESTIARY_LAND,
    .flags = BESTIARY_USES_LIGHT | BESTIARY_SIGNED,
    .start = start,
    .fitness = fitness,
};
