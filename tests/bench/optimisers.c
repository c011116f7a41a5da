/* Usage: scripts/bench optimisers [FIRST_SEED [SEEDS]]
 * cma-es and nsga2 on standard problems: the median of five seeds. optimisers.py gives the same
 * figures for pycma and pymoo. */
#include <stdio.h>

#include "base/numbers.h"
#include "unit/search/problems.h"

enum { MOST_SEEDS = 101 };

typedef struct {
    int first, count;
} SeedRange;

static void report(const char *name, const Problem *problem, const char *yaml, SeedRange seeds) {
    for (int confirm = 0; confirm < 2; confirm++) {
        char settings[256];
        snprintf(settings, sizeof settings, "{%s, confirm: %s}", yaml, confirm ? "yes" : "no");
        double figures[MOST_SEEDS];
        for (int i = 0; i < seeds.count; i++) {
            const Solution found = solve(problem, settings, (uint64_t)seeds.first + i);
            figures[i] = problem->enough > 0 ? (double)found.evaluations : found.hypervolume;
        }
        const double median = numbers_quantile(figures, seeds.count, 0.5);
        printf("%-44s %-20s %.5g (%.5g to %.5g)\n", name,
               confirm ? "with confirmations" : "without confirmation", median, figures[0],
               figures[seeds.count - 1]);
    }
}

int main(int count, char **words) {
    const SeedRange seeds = {count > 1 ? (int)strtol(words[1], NULL, 10) : 1,
                             count > 2 ? (int)clamp(strtod(words[2], NULL), 1, MOST_SEEDS) : 5};
    const Parameter wide = {.low = -5, .high = 5, .untuned = -2};
    const Parameter unit = {.low = 0, .high = 1, .untuned = 0.5};
    const char *const cma = "method: cma-es, evaluations: 100000";
    const char *const nsga = "method: nsga2, population: 100, evaluations: 20000, "
                             "objectives: {first: minimise, second: minimise}";
    puts("Targets: at most 1.25 times pycma's evaluations, and within 2% of pymoo's hypervolume.");
    report("Rosenbrock, evaluations to 1e-6",
           &(Problem){.costs = rosenbrock, .size = 10, .each = wide, .enough = 1e-6}, cma, seeds);
    report("rotated ellipsoid, evaluations to 1e-6",
           &(Problem){.costs = rotated_ellipsoid, .size = 10, .each = wide, .enough = 1e-6}, cma,
           seeds);
    report("ZDT1, hypervolume after 20,000 evaluations",
           &(Problem){.costs = zdt1, .size = 30, .each = unit}, nsga, seeds);
    report("ZDT3, hypervolume after 20,000 evaluations",
           &(Problem){.costs = zdt3, .size = 30, .each = unit}, nsga, seeds);
    return 0;
}
