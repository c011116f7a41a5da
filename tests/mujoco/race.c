/* Drives creatures in MuJoCo with their recorded joint targets, and prints the speed that is left.
 */
#include "base/numbers.h"
#include "cli/print.h"
#include "mujoco/twin.h"

/* Prints one column; the first also names the creature. */
static bool race_once(const char *subject, bool capped, double *share, Error *error) {
    Twin twin;
    bool opened = twin_open(subject, NULL, &twin, error);
    if (opened) {
        Race race = twin_race(&twin, capped);
        *share = race.stable ? race.theirs / race.ours : 0;
        if (!capped) printf("%-28s %9.2f", twin.subject.label, race.ours / race.seconds);
        printf(" %11.0f%%%s", 100 * *share, race.stable ? "" : " (unstable)");
    }
    twin_close(&twin);
    return opened;
}

static bool race_all(int count, char *const *subjects, Arena *arena, Error *error) {
    double *plain = ARENA_NEW(arena, double, count + 1),
           *capped = ARENA_NEW(arena, double, count + 1);
    printf("%-28s %9s %12s %12s\n", "creature", "here, m/s", "kept, plain", "kept, capped");
    for (int i = 0; i < count; i++) {
        TRY(race_once(subjects[i], false, &plain[i], error));
        TRY(race_once(subjects[i], true, &capped[i], error));
        putchar('\n');
    }
    printf("%-38s %11.0f%% %11.0f%%\n", "median (there is no target)",
           100 * numbers_quantile(plain, count, 0.5), 100 * numbers_quantile(capped, count, 0.5));
    return true;
}

int main(int argc, char **argv) {
    Arena arena = {0};
    Error error = {0};
    bool ok = race_all(argc - 1, argv + 1, &arena, &error);
    arena_free(&arena);
    return finish_program(ok, &error);
}
