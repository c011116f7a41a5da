/* Tunes a host's own simulator: the gains of a controller that lifts a drone to a height of 1 m.
 *
 *   cc ask_and_tell.c $(pkg-config --cflags --libs bestiary) -o ask_and_tell && ./ask_and_tell
 */
#include <math.h>
#include <stdio.h>

#include <bestiary/search.h>

enum { PROPORTIONAL, INTEGRAL, DERIVATIVE, GAIN_COUNT };

/* The error in height, summed over ten seconds of flight, in metre seconds. */
static double fly(const double gains[GAIN_COUNT]) {
    const double step = 0.01, gravity = 9.81, most_thrust = 20, motor_lag = 0.1;
    double height = 0, speed = 0, thrust = 0, summed_miss = 0, cost = 0;
    for (int i = 0; i < 1000; i++) {
        double miss = 1 - height;
        summed_miss += miss * step;
        double wanted =
            gains[PROPORTIONAL] * miss + gains[INTEGRAL] * summed_miss - gains[DERIVATIVE] * speed;
        thrust += (fmin(fmax(wanted, 0), most_thrust) - thrust) * step / motor_lag;
        speed += (thrust - gravity) * step;
        height += speed * step;
        cost += fabs(miss) * step;
    }
    return cost;
}

int main(void) {
    const BestiaryParameter gains[GAIN_COUNT] = {
        {.name = "proportional", .low = 0.1, .high = 100, .start = 10, .logarithmic = true},
        {.name = "integral", .low = 0.1, .high = 100, .start = 1, .logarithmic = true},
        {.name = "derivative", .low = 0.1, .high = 100, .start = 2, .logarithmic = true},
    };
    /* This simulator has no noise, so there is nothing to confirm. */
    const char *settings = "{population: 40, generations: 30, confirm: false}";
    BestiaryError error;
    BestiarySearch *search = bestiary_search_create(gains, GAIN_COUNT, 1, settings, &error);
    if (!search) {
        fprintf(stderr, "%s\n", error.message);
        return error.status;
    }

    BestiaryCandidate candidate;
    while (bestiary_search_ask(search, &candidate))
        bestiary_search_tell(search, &candidate, -fly(candidate.values));

    if (bestiary_search_best(search, &candidate)) {
        const double start[GAIN_COUNT] = {gains[0].start, gains[1].start, gains[2].start};
        printf("cost before %.3f\ncost after %.3f\n", fly(start), -candidate.fitness);
        for (int i = 0; i < GAIN_COUNT; i++) printf("%s %g\n", gains[i].name, candidate.values[i]);
    }
    bestiary_search_free(search);
    return 0;
}
