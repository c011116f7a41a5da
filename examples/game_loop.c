/* Steps a flock or a creature inside a host's own loop, which runs at 25 frames a second.
 *
 *   cc game_loop.c $(pkg-config --cflags --libs bestiary) -o game_loop
 *   ./game_loop "$(bestiary gallery flock)"
 *   ./game_loop "$(bestiary gallery snake)"
 */
#include <math.h>
#include <stdio.h>

#include <bestiary/simulation.h>

enum { FRAME_RATE = 25, SECONDS = 4 };

/* A game would draw each shape here. */
static void draw(double time, const BestiaryShape *shapes, int count) {
    BestiaryVector centre = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        centre.x += shapes[i].position.x / count;
        centre.y += shapes[i].position.y / count;
        centre.z += shapes[i].position.z / count;
    }
    printf("%.2f s: %d shapes around (%.3f, %.3f, %.3f)\n", time, count, centre.x, centre.y,
           centre.z);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "Usage: game_loop SUBJECT\n");
        return 2;
    }
    BestiaryError error;
    const BestiarySimulationOptions options = {.endless = true};
    BestiarySimulation *simulation = bestiary_simulation_open(argv[1], &options, &error);
    if (!simulation) {
        fprintf(stderr, "%s\n", error.message);
        return error.status;
    }

    for (int frame = 0; frame <= SECONDS * FRAME_RATE; frame++) {
        double now = (double)frame / FRAME_RATE;
        /* The player walks in a circle: a follower seeks it, and a flock flees from it. */
        const BestiaryVector player = {4 * cos(now), 4 * sin(now), 0};
        bestiary_simulation_place_marker(simulation, &player);

        double latest = now - bestiary_simulation_tick(simulation) / 2;
        while (bestiary_simulation_time(simulation) < latest)
            if (!bestiary_simulation_step(simulation)) break;

        int count = 0;
        const BestiaryShape *shapes = bestiary_simulation_shapes(simulation, &count);
        if (frame % FRAME_RATE == 0) draw(now, shapes, count);
    }
    bestiary_simulation_close(simulation);
    return 0;
}
