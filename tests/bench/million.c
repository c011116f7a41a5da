/* Usage: scripts/bench million [INDIVIDUALS [all|survivors]]
 * A run of a million creatures on four islands: real breeding, leases and run file, but a made-up
 * fitness in place of the physics, so that it takes seconds. Then the commands are timed on its
 * file. */
#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/numbers.h"
#include "experiment/evolution/evolution.h"
#include "experiment/evolution/scoring.h"
#include "genome/sizes.h"

enum {
    ISLANDS = 4,
    BIRTHS = ISLANDS * 240,
    PARTS = 5,
    MEASURES = 6,
    USUAL_GENOME_BYTES = 700,
    ROWS_IN_A_PAGE = 1000
};

/* It rises for ever, so that the champion has ancestors all the way back, and it holds genomes at
 * the size of evolved ones. */
static Score made_up_score(void *run, const Job *job) {
    (void)run;
    Random random = random_stream(job->trial_seed, "bench", 0, 0);
    Score score = score_for(job);
    const double misfit = fabs((double)job->genome.size - USUAL_GENOME_BYTES) / USUAL_GENOME_BYTES;
    score.fitness = 10 + (double)job->id / BIRTHS + random_uniform(&random) - fmin(misfit, 10);
    score.sizes[SIZE_PARTS] = PARTS;
    for (; score.measure_count < MEASURES; score.measure_count++)
        score.measures[score.measure_count] = random_uniform(&random);
    return score;
}

typedef struct {
    int generations, last_generation;
    double last_cpu, last_wall;
} Watch;

static void on_milestone(void *context, const Milestone *milestone) {
    Watch *watch = context;
    const int done = milestone->generation + 1, span = done - watch->last_generation;
    if (span < watch->generations / PARTS) return;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    const double cpu = clock_cpu_seconds(), wall = clock_wall_seconds();
    printf("%11d  %20.1f  %31.2f  %14ld\n", done * BIRTHS, 1e3 * (wall - watch->last_wall) / span,
           1e6 * (cpu - watch->last_cpu) / span / BIRTHS, usage.ru_maxrss / 1024);
    *watch = (Watch){watch->generations, done, cpu, wall};
}

static void on_progress(void *context, const Progress *progress) {
    (void)context;
    (void)progress;
}

static void on_warning(void *context, const char *text) {
    (void)context;
    puts(text);
}

static bool make_run(const PlanRequest *request, int generations, Error *error) {
    Scorer scorer = experiment_scorer;
    scorer.score = made_up_score;
    Watch watch = {generations, 0, clock_cpu_seconds(), clock_wall_seconds()};
    const atomic_int stop = 0;
    const EvolutionOptions options = {.observer = {&watch, on_milestone, on_progress, on_warning},
                                      .stop = &stop,
                                      .deadline = INFINITY};
    Cluster *cluster;
    TRY(cluster_open(&(ClusterOptions){.scorer = &scorer, .workers = 1}, &cluster, error));
    puts("individuals  ms for a generation  coordinator CPU us for each one  peak memory MB");
    Plan plan;
    const bool ok = plan_make(request, &plan, error) && evolve(&plan, cluster, &options, error);
    plan_free(&plan);
    cluster_close(cluster);
    return ok;
}

static bool print_rows(int generations, double file_size, Error *error) {
    Archive *archive;
    TRY(archive_open("swim.db", &archive, error));
    double rows = 0;
    bool ok = true;
    for (int64_t after = 0, last = -1; ok && after != last;) {
        Arena arena = {0};
        IndividualList page = {0};
        ok = archive_page(archive, last = after, ROWS_IN_A_PAGE, DETAIL_ROW, &arena, &page, error);
        if (page.count) after = page.items[page.count - 1].id;
        rows += page.count;
        arena_free(&arena);
    }
    archive_close(archive);
    printf("Targets: flat time and memory; at most 10 us for an individual with a row, and under 1 "
           "for one without.\n%-28s %.1f%%\n%-28s %.0f bytes (target: at most 2000)\n",
           "individuals with a row", 100 * rows / generations / BIRTHS, "a row, with its genome",
           file_size / rows);
    return ok;
}

static bool time_command(const char *what, char *const *words, int wanted, Error *error) {
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&quiet, STDOUT_FILENO, STDERR_FILENO);
    const double start = clock_wall_seconds();
    pid_t child;
    int status = -1;
    if (posix_spawn(&child, BUILD_DIR "/bestiary", &quiet, NULL, words, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&quiet);
    printf("%-28s %.2f s (target: at most 1)\n", what, clock_wall_seconds() - start);
    return (WIFEXITED(status) && WEXITSTATUS(status) == wanted) ||
           FAILURE(error, "%s failed", what);
}

int main(int argc, char **argv) {
    const int generations = (int)ceil((argc > 1 ? strtod(argv[1], NULL) : 1e6) / BIRTHS);
    char folder[] = "/var/tmp/bestiary-XXXXXX";
    if (generations < PARTS || !mkdtemp(folder) || chdir(folder) != 0) return EXIT_FAILURE;
    FILE *yaml = fopen("swim.yaml", "w");
    if (!yaml) return EXIT_FAILURE;
    const bool survivors = argc > 2 && strcmp(argv[2], "survivors") == 0;
    fprintf(yaml,
            "{task: swim, search: {method: ga, islands: %d, generations: %d},\n"
            " keep: {tracks: none, individuals: %s}}\n",
            ISLANDS, generations, survivors ? "survivors" : "all");
    fclose(yaml);

    Error error = {0};
    struct stat file;
    bool ok = make_run(&(PlanRequest){.experiment_path = "swim.yaml"}, generations, &error) &&
              stat("swim.db", &file) == 0;
    if (ok) ok = print_rows(generations, (double)file.st_size, &error);
    char *const resume[] = {
        "bestiary",     "evolve", "swim.yaml", "--set", "search.generations=9999999",
        "--time-limit", "0.001",  NULL};
    ok = ok && time_command("show", (char *[]){"bestiary", "show", "swim.db", NULL}, 0, &error) &&
         time_command("lineage", (char *[]){"bestiary", "lineage", "swim.db", NULL}, 0, &error) &&
         time_command("resuming, and stopping again", resume, ERROR_STOPPED, &error);
    unlink("swim.db");
    unlink("swim.yaml");
    rmdir(folder);
    if (!ok) fprintf(stderr, "%s\n", error.message);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
