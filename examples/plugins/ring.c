/* A flock task: fly as a hollow ring or shell of a set radius. See ring.yaml.
 *
 *     cc -shared -fPIC $(pkg-config --cflags bestiary) ring.c -o ring.so -lm
 */
#include <bestiary/flock_task.h>

enum { RADIUS };

static const BestiarySetting settings[] = {
    [RADIUS] = {"radius", "m", 8, 0.1, 1000, "how far from the centre each agent should be"},
    {0},
};

static const char *const measures[] = {"ring_error", NULL};

typedef struct {
    double error_sum, samples;
} State;

static void observe(const BestiaryFlock *flock) {
    State *state = flock->state;
    BestiaryVector centre = {0};
    for (int i = 0; i < flock->agent_count; i++) {
        centre.x += flock->agents[i].position.x / flock->agent_count;
        centre.y += flock->agents[i].position.y / flock->agent_count;
        centre.z += flock->agents[i].position.z / flock->agent_count;
    }
    for (int i = 0; i < flock->agent_count; i++) {
        double distance = bestiary_distance(flock->agents[i].position, centre);
        state->error_sum += fabs(distance - flock->settings[RADIUS]);
        state->samples++;
    }
}

static double fitness(const BestiaryFlock *flock, double *results) {
    const State *state = flock->state;
    results[0] = state->error_sum / state->samples;
    return -results[0];
}

BESTIARY_EXPORT const BestiaryFlockTask bestiary_flock_task = {
    .info = {.version = BESTIARY_INTERFACE_VERSION,
             .name = "ring",
             .help = "fly as a ring of a set radius",
             .unit = "m",
             .settings = settings,
             .measures = measures},
    .state_size = sizeof(State),
    .observe = observe,
    .fitness = fitness,
};
