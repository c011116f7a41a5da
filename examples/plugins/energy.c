/* A task of one's own: walk as far as possible on each kilojoule.
 *
 *     cc -shared -fPIC -O2 $(pkg-config --cflags bestiary) energy.c -o energy.so -lm
 *     bestiary evolve energy.yaml
 *
 * In a source tree, -I src/include takes the place of pkg-config. */
#include <bestiary/creature_task.h>

enum { IDLE_POWER };
static const BestiarySetting settings[] = {
    {"idle_power", "W", 100, 0.001, 1e6, "the cost of being alive, so that creeping does not win"},
    {0},
};

enum { DISTANCE, KILOJOULES, FEET };
static const char *const measures[] = {"distance [m]", "kilojoules [kJ]", "feet", NULL};

typedef struct {
    int ticks, touches;
} Gait;

static void tick(BestiaryTrial *trial, void *state) {
    Gait *gait = state;
    gait->ticks++;
    for (int part = 0; part < bestiary_creature(trial)->part_count; part++)
        gait->touches += bestiary_part(trial, part).on_ground;
    bestiary_measure(trial, FEET, (double)gait->touches / gait->ticks);
}

static double fitness(BestiaryTrial *trial, void *state) {
    (void)state;
    const BestiaryCreatureState *creature = bestiary_creature(trial);
    double distance = bestiary_ground_distance(creature->start, creature->centre);
    double joules = creature->effort + bestiary_setting(trial, IDLE_POWER) * creature->duration;
    bestiary_measure(trial, DISTANCE, distance);
    bestiary_measure(trial, KILOJOULES, joules / 1000);
    return distance / (joules / 1000);
}

BESTIARY_EXPORT const BestiaryCreatureTask bestiary_creature_task = {
    .info = {.version = BESTIARY_INTERFACE_VERSION,
             .name = "energy",
             .help = "walk far on little energy",
             .unit = "m/kJ",
             .settings = settings,
             .measures = measures},
    .medium = BESTIARY_LAND,
    .state_size = sizeof(Gait),
    .tick = tick,
    .fitness = fitness,
};
