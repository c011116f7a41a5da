/* `bestiary show`: the state of a run, or several runs compared. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/command.h"
#include "cli/overview.h"
#include "cli/print.h"
#include "cli/progress.h"
#include "cli/run_paths.h"
#include "genome/sizes.h"

enum { PROGRESS_ROWS = 10, USUAL_TOP = 5, FRONT_ROWS = 20, LAUNCH_ROWS = 10 };

typedef struct {
    Individual individual;
    const IslandMember *place;
} Leader;

typedef struct {
    Overview overview;
    Leader *best, *niches;
    int top, best_count, niche_count;
} Showing;

static bool is_listed(const Leader *leaders, int count, const IslandMember *candidate,
                      bool by_niche) {
    for (int i = 0; i < count; i++) {
        const IslandMember *listed = leaders[i].place;
        if (listed->member.id == candidate->member.id) return true;
        if (by_niche && listed->island == candidate->island &&
            listed->member.niche == candidate->member.niche)
            return true;
    }
    return false;
}

/* Members come best first, so the first of each niche is its best. A migrant is listed once. */
static bool read_leaders(Showing *showing, int top, Error *error) {
    Overview *overview = &showing->overview;
    Arena *arena = &overview->arena;
    const MemberList *members = &overview->members;
    showing->best = ARENA_NEW(arena, Leader, members->count);
    showing->niches = ARENA_NEW(arena, Leader, members->count);
    Archive *archive;
    TRY(archive_open(overview->path, &archive, error));
    bool ok = true;
    for (int i = 0; ok && i < members->count; i++) {
        Leader leader = {.place = &members->items[i]};
        const bool is_best = showing->best_count < top &&
                             !is_listed(showing->best, showing->best_count, leader.place, false);
        const bool leads_niche =
            leader.place->member.label[0] &&
            !is_listed(showing->niches, showing->niche_count, leader.place, true);
        if (!is_best && !leads_niche) continue;
        ok = archive_individual(archive, leader.place->member.id, arena, &leader.individual, error);
        if (is_best) showing->best[showing->best_count++] = leader;
        if (leads_niche) showing->niches[showing->niche_count++] = leader;
    }
    archive_close(archive);
    return ok;
}

/* ---- For people ---- */

static void print_section(const char *title, Buffer *rows) {
    printf("\n%s\n", title);
    print_table(buffer_text(rows));
    buffer_free(rows);
}

static void print_progress(const GenerationList *progress) {
    if (!progress->count) return;
    Buffer rows = {0};
    buffer_print(&rows, "  generation\tbest\tmedian\tchampion\n");
    const int step = (progress->count + PROGRESS_ROWS - 1) / PROGRESS_ROWS;
    for (int i = 0; i < progress->count; i++) {
        const GenerationRow *row = &progress->items[i];
        if (i % step && i != progress->count - 1) continue;
        buffer_print(&rows, "  %d", row->number);
        if (row->best_id)
            buffer_print(&rows, "\t%.4g\t%.4g\t%" PRId64, row->best, row->median, row->best_id);
        buffer_print(&rows, "\n");
    }
    print_section("Progress", &rows);
}

static void print_leaders(const Overview *overview, const char *title, const Leader *leaders,
                          int count) {
    if (!count) return;
    const bool bodies = leaders[0].individual.score.sizes[SIZE_PARTS] > 0;
    const bool islands = overview->summary.islands > 1, niches = leaders[0].place->member.label[0];
    Buffer rows = {0};
    buffer_print(&rows, "  id\tfitness\tborn\torigin%s%s%s\n", bodies ? "\tparts\tneurons" : "",
                 islands ? "\tisland" : "", niches ? "\tniche" : "");
    for (const Leader *leader = leaders; leader < leaders + count; leader++) {
        const Individual *individual = &leader->individual;
        buffer_print(&rows, "  %" PRId64 "\t%.4g\t%d\t%s", individual->id,
                     individual->score.fitness, individual->generation,
                     origin_name(individual->origin));
        if (bodies)
            buffer_print(&rows, "\t%d\t%d", individual->score.sizes[SIZE_PARTS],
                         individual->score.sizes[SIZE_NEURONS]);
        if (islands) buffer_print(&rows, "\t%d", leader->place->island);
        if (niches) buffer_print(&rows, "\t%s", leader->place->member.label);
        buffer_print(&rows, "\n");
    }
    print_section(title, &rows);
}

static void print_statuses(const Overview *overview) {
    if (!overview->summary.individuals) return;
    Buffer rows = {0};
    for (Status status = 0; status < STATUS_COUNT; status++) {
        const int64_t count = overview->tally.by_status[status];
        if (count)
            buffer_print(&rows, "  %s\t%" PRId64 "\t%5.1f%%\t%s\n", status_name(status), count,
                         100 * (double)count / (double)overview->summary.individuals,
                         status_meaning(status));
    }
    print_section("What became of the individuals", &rows);
}

static double busy_share(const Launch *launch) {
    return fmin(launch->busy_seconds / (launch->wall_seconds * launch->workers), 1);
}

static void print_launches(const LaunchList *launches) {
    if (!launches->count) return;
    Buffer rows = {0};
    buffer_print(&rows, "  started\tranks\tworkers\ttime\tbusy\tcoordinator CPU\tfingerprint\n");
    const int first = launches->count > LAUNCH_ROWS ? launches->count - LAUNCH_ROWS : 0;
    if (first) buffer_print(&rows, "  (%d earlier)\n", first);
    for (int i = first; i < launches->count; i++) {
        const Launch *launch = &launches->items[i];
        buffer_print(&rows, "  %s\t%d\t%d\t%s\t%.0f%%\t%s\t%016" PRIx64 "%s\n", launch->started,
                     launch->ranks, launch->workers, text_of_duration(launch->wall_seconds).text,
                     100 * busy_share(launch), text_of_duration(launch->coordinator_seconds).text,
                     launch->fingerprint, launch->mixed ? " and others" : "");
    }
    print_section("Launches", &rows);
    const Launch *last = &launches->items[launches->count - 1];
    printf("  The last was of Bestiary %s%s%s.\n", last->version,
           last->commit[0] ? ", commit " : "", last->commit);
}

static void print_showing(const Showing *showing) {
    const Overview *overview = &showing->overview;
    overview_print(overview);
    print_progress(&overview->progress);
    print_leaders(overview, "Best individuals", showing->best, showing->best_count);
    if (!overview->front.objective_count)
        print_leaders(overview, "Best of each species or cell", showing->niches,
                      showing->niche_count);
    overview_print_front(overview, showing->top > FRONT_ROWS ? showing->top : FRONT_ROWS);
    print_statuses(overview);
    print_launches(&overview->launches);
    if (overview->audit.json) printf("\n%s", overview->audit.text);
}

/* ---- As JSON ---- */

static json_t *leaders_json(const Leader *leaders, int count) {
    json_t *list = json_array();
    for (const Leader *leader = leaders; leader < leaders + count; leader++) {
        json_t *object = individual_json(&leader->individual);
        json_object_set_new(object, "island", json_integer(leader->place->island));
        if (leader->place->member.label[0])
            json_object_set_new(object, "niche", json_string(leader->place->member.label));
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *progress_json(const GenerationList *progress) {
    json_t *list = json_array();
    for (int i = 0; i < progress->count; i++) {
        const GenerationRow *row = &progress->items[i];
        json_array_append_new(
            list,
            json_pack("{s:i, s:o?, s:o, s:o, s:I, s:o}", "generation", row->number, "best_id",
                      row->best_id ? json_integer(row->best_id) : NULL, "best",
                      json_number_or_null(row->best_id ? row->best : NAN), "median",
                      json_number_or_null(row->median), "evaluations", (json_int_t)row->evaluations,
                      "cpu_seconds", json_number_or_null(row->cpu_seconds)));
    }
    return list;
}

static json_t *launches_json(const LaunchList *launches) {
    json_t *list = json_array();
    for (int i = 0; i < launches->count; i++) {
        const Launch *launch = &launches->items[i];
        json_array_append_new(list,
                              json_pack("{s:s, s:s, s:i, s:i, s:o, s:b, s:f, s:o, s:f}", "started",
                                        launch->started, "version", launch->version, "ranks",
                                        launch->ranks, "workers", launch->workers, "fingerprint",
                                        json_sprintf("%016" PRIx64, launch->fingerprint), "mixed",
                                        launch->mixed, "wall_seconds", launch->wall_seconds, "busy",
                                        json_number_or_null(busy_share(launch)),
                                        "coordinator_seconds", launch->coordinator_seconds));
        json_object_set_new(json_array_get(list, i), "commit",
                            launch->commit[0] ? json_string(launch->commit) : json_null());
    }
    return list;
}

static json_t *showing_json(const Showing *showing) {
    const Overview *overview = &showing->overview;
    json_t *object = overview_json_with_units(overview), *origins = json_object();
    for (int i = 0; i < ORIGIN_COUNT; i++)
        json_object_set_new(origins, origin_name((Origin)i),
                            json_integer(overview->tally.by_origin[i]));
    json_object_update_new(object,
                           json_pack("{s:o, s:o, s:o, s:o, s:o, s:s, s:O}", "origins", origins,
                                     "best", leaders_json(showing->best, showing->best_count),
                                     "niches", leaders_json(showing->niches, showing->niche_count),
                                     "progress", progress_json(&overview->progress), "launches",
                                     launches_json(&overview->launches), "version",
                                     overview->version, "settings", overview->settings));
    return object;
}

/* ---- The command ---- */

static bool show_run(const char *path, const Arguments *arguments, Error *error) {
    Showing showing = {.top = (int)arguments_integer(arguments, "top", USUAL_TOP)};
    const bool ok =
        overview_read(path, &showing.overview, error) && read_leaders(&showing, showing.top, error);
    if (ok && arguments->json)
        print_json(showing_json(&showing));
    else if (ok)
        print_showing(&showing);
    overview_free(&showing.overview);
    return ok;
}

static bool run_show(const Arguments *arguments, Error *error) {
    const GroupTestRequest tests = {.at = arguments_choice(arguments, "at", EQUAL_EVALUATIONS),
                                    .budget = arguments_real(arguments, "budget", 0),
                                    .measure = arguments_text(arguments, "measure", NULL)};
    if (tests.at == EQUAL_NOTHING && tests.budget > 0)
        return BAD_INPUT(error, "--budget is for --at evaluations or --at cpu");
    const bool asks_for_tests = arguments_has(arguments, "at") || tests.budget > 0 || tests.measure;
    Arena arena = {0};
    RunPaths paths;
    bool ok = run_paths_find(arguments, &arena, &paths, error);
    if (ok && paths.count == 1 && asks_for_tests)
        ok = BAD_INPUT(error, "--at, --budget and --measure are for comparing several runs");
    else if (ok && paths.count == 1 && strcmp(paths.items[0], arguments->operands[0]) == 0)
        ok = show_run(paths.items[0], arguments, error);
    else if (ok)
        ok = compare_runs(paths.items, paths.count, tests, arguments->json, error);
    arena_free(&arena);
    return ok;
}

static const Option options[] = {
    {.name = "top",
     .type = OPTION_INTEGER,
     .value = "N",
     .max = 10000,
     .help = "how many of the best individuals to list; 5 by default"},
    {.name = "at",
     .type = OPTION_CHOICE,
     .value = "WHEN",
     .choices = equal_budget_names,
     .help = "what is equal when groups are tested"},
    {.name = "budget",
     .type = OPTION_REAL,
     .value = "N",
     .min = 1e-3,
     .max = 1e15,
     .help = "test after N evaluations, or CPU seconds"},
    {.name = "measure",
     .type = OPTION_TEXT,
     .value = "NAME",
     .help = "test this measure of the champions, not their fitness"},
    {0},
};

const Command show_command = {
    .usage = {.name = "show",
              .operands = "RUN.db...",
              .least = 1,
              .most = ANY_NUMBER,
              .summary = "a run's state, progress and best individuals; or compare runs",
              .details = "It works while the run goes on. Several runs, or a folder of them, are\n"
                         "compared: those that differ only in their seeds form a group, with its\n"
                         "median and spread, and each pair of groups is tested for a difference.\n",
              .examples = "bestiary show swim.db\n"
                          "bestiary show swim-runs --json\n",
              .shared = TAKES_JSON,
              .options = options},
    .group = GROUP_RUN,
    .run = run_show,
};
