#include "experiment/evolution/run.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "archive/scribe.h"
#include "base/numbers.h"
#include "experiment/evolution/resume.h"
#include "experiment/evolution/scorebook.h"
#include "experiment/evolution/scoring.h"
#include "search/islands.h"

static const double quiet_wait = 2; /* s for which a reader may hold the writer up unremarked */

typedef struct {
    int done; /* generations */
    bool has_best;
    double best, median;
} Standing;

/* A milestone that is announced once the scribe has committed so many generations. */
typedef struct {
    int64_t commits;
    Milestone milestone;
} Announcement;

struct Run {
    int index;
    const PlannedRun *planned;
    Cluster *cluster;
    const EvolutionOptions *options;
    Experiment *experiment;
    Archive *archive;
    Islands *islands;
    Scribe *scribe; /* NULL once the search is over */
    Scorebook scorebook;
    int reviews_out;

    Standing *standings; /* by island */
    int done;            /* generations, by the slowest island */
    int64_t commits;
    Buffer announcements;
    Launch at_start; /* its times are the clocks' readings */
    char started[sizeof "2000-01-01T00:00:00Z"];
    double remarked_wait;
};

static bool keep_waiting(void *context, const char *path, double seconds) {
    Run *run = context;
    if (seconds >= quiet_wait && run->remarked_wait < quiet_wait)
        evolution_warn(run->options,
                       "%s is locked by another program, such as a long query; waiting for it",
                       path);
    run->remarked_wait = seconds;
    return seconds < quiet_wait || !evolution_should_stop(run->options);
}

static Launch launch_so_far(const Run *run) {
    const ClusterFacts *facts = cluster_facts(run->cluster);
    return (Launch){.started = run->started,
                    .version = BESTIARY_VERSION,
                    .ranks = facts->ranks,
                    .workers = facts->workers,
                    .fingerprint = facts->fingerprint,
                    .mixed = facts->odd_ranks > 0,
                    .wall_seconds = clock_wall_seconds() - run->at_start.wall_seconds,
                    .busy_seconds = facts->busy_seconds - run->at_start.busy_seconds,
                    .coordinator_seconds = clock_cpu_seconds() - run->at_start.coordinator_seconds};
}

/* ---- Opening ---- */

static bool restore_island(Run *run, int island, Starters starters, Error *error) {
    Arena arena = {0};
    Bytes state;
    bool ok = archive_state(run->archive, island, &arena, &state, error);
    if (ok && state.size && !islands_restore(run->islands, island, state, error)) {
        error_prefix(error, "%s", run->planned->path);
        ok = false;
    }
    const GenomeKind *kind = &run->experiment->task.genomes;
    for (int i = 0; ok && !state.size && i < starters.count; i++) {
        ok = kind->check(kind->context, starters.items[i], error);
        if (ok) islands_start_from(run->islands, island, starters.items[i]);
    }
    arena_free(&arena);
    return ok;
}

static bool restore(Run *run, Arena *arena, Error *error) {
    const SearchOptions *search = &run->experiment->search;
    Starters starters;
    Bytes unfinished;
    GenerationList history;
    TRY(archive_starters(run->archive, arena, &starters, error));
    TRY(archive_unfinished(run->archive, arena, &unfinished, error));
    TRY(archive_generations(run->archive, arena, &history, error));
    run->islands = islands_create(search, &run->experiment->task, run->index);
    run->scorebook = scorebook_open(search->islands, unfinished);
    run->standings = NEW(Standing, search->islands);
    for (int i = 0; i < search->islands; i++) TRY(restore_island(run, i, starters, error));
    for (const GenerationRow *row = history.items; row < history.items + history.count; row++)
        if (row->island < search->islands)
            run->standings[row->island] =
                (Standing){row->number + 1, row->best_id != 0, row->best, row->median};
    run->done = islands_generations_done(run->islands);
    return true;
}

static bool warn_of_other_bits(Run *run, Arena *arena, Error *error) {
    LaunchList launches;
    TRY(archive_launches(run->archive, arena, &launches, error));
    if (launches.count && !islands_finished(run->islands) &&
        launches.items[launches.count - 1].fingerprint != cluster_facts(run->cluster)->fingerprint)
        evolution_warn(run->options,
                       "%s was last run on a processor or a build that computes other bits. It "
                       "goes on, but not exactly as it would have there",
                       run->planned->path);
    return true;
}

static bool open_parts(Run *run, const Plan *plan, Arena *arena, Error *error) {
    const char *path = run->planned->path;
    TRY(plan_experiment(plan, run->index, &run->experiment, error));
    TRY(archive_open_writer(path, (Patience){keep_waiting, run}, &run->archive, error));
    TRY(resume_or_begin(run->archive, path, &run->experiment, error));
    TRY(restore(run, arena, error));
    TRY(warn_of_other_bits(run, arena, error));
    const RunSettings *settings = &run->experiment->run;
    TRY(scribe_start(run->archive, settings->keep.genomes == KEEP_ANCESTORS, &run->scribe, error));

    Buffer setup = {0};
    scoring_write_setup(run->experiment, &setup);
    cluster_add_run(run->cluster, run->index, buffer_bytes(&setup), settings->trial_timeout);
    buffer_free(&setup);
    return true;
}

bool run_open(const Plan *plan, int index, Cluster *cluster, const EvolutionOptions *options,
              Run **opened, Error *error) {
    Run *run = NEW(Run, 1);
    *run = (Run){
        .index = index, .planned = &plan->runs[index], .cluster = cluster, .options = options};
    strftime(run->started, sizeof run->started, "%FT%TZ",
             gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    Arena arena = {0};
    const bool ok = open_parts(run, plan, &arena, error);
    arena_free(&arena);
    if (ok)
        run->at_start = launch_so_far(run);
    else
        run_close(run, &(Error){0});
    *opened = ok ? run : NULL;
    return ok;
}

/* ---- Searching ---- */

static Milestone latest_milestone(const Run *run) {
    const int count = run->experiment->search.islands;
    Milestone milestone = {
        .run = run->planned, .generation = run->done - 1, .unit = run->experiment->task.unit};
    double *medians = NEW(double, count);
    for (int i = 0; i < count; i++) {
        const Standing *standing = &run->standings[i];
        medians[i] = standing->median;
        if (!standing->has_best || (milestone.has_best && standing->best < milestone.best))
            continue;
        milestone.has_best = true;
        milestone.best = standing->best;
    }
    milestone.median = numbers_quantile(medians, count, 0.5);
    free(medians);
    return milestone;
}

static void commit(Run *run, const Generation *generation) {
    const Launch launch = launch_so_far(run);
    scribe_add(run->scribe, generation, &launch);
    run->commits++;
    scorebook_clear(&run->scorebook, generation->island);
    run->standings[generation->island] = (Standing){
        generation->number + 1, generation->best_id != 0, generation->best, generation->median};
    const int done = islands_generations_done(run->islands);
    if (done == run->done) return;
    run->done = done;
    const Announcement announcement = {run->commits, latest_milestone(run)};
    buffer_append(&run->announcements, &announcement, sizeof announcement);
}

void run_tell(Run *run, const Score *score) {
    scorebook_note(&run->scorebook, score);
    const Generation *generation = islands_tell(run->islands, score);
    if (generation) commit(run, generation);
}

bool run_ask(Run *run, Job *job) {
    for (Score score; islands_ask(run->islands, job); run_tell(run, &score))
        if (!scorebook_recall(&run->scorebook, job, &score)) return true;
    return false;
}

static void announce(Run *run, int64_t committed) {
    Buffer *waiting = &run->announcements;
    const Observer *observer = &run->options->observer;
    size_t taken = 0;
    for (; taken < waiting->size; taken += sizeof(Announcement)) {
        const Announcement *next = (const void *)(waiting->data + taken);
        if (next->commits > committed) break;
        observer->milestone(observer->context, &next->milestone);
    }
    if (!taken) return;
    memmove(waiting->data, waiting->data + taken, waiting->size - taken);
    buffer_truncate(waiting, waiting->size - taken);
}

bool run_report(Run *run, Progress *progress, Error *error) {
    const SearchOptions *search = &run->experiment->search;
    for (int i = 0; i < search->islands; i++) {
        const double scored = run->scorebook.counts[i];
        const double share = fmin(scored / search->population, 1);
        progress->generations +=
            fmin(run->standings[i].done + share, search->generations) / search->islands;
    }
    if (!run->scribe) return true;
    progress->reviewing = false;
    int64_t committed;
    const bool ok = scribe_committed(run->scribe, &committed, error);
    announce(run, committed);
    return ok;
}

static bool finish_writing(Run *run, Error *error) {
    int64_t committed;
    const bool ok = scribe_finish(run->scribe, &committed, error);
    run->scribe = NULL;
    announce(run, committed);
    return ok;
}

/* ---- Reviewing ---- */

static bool request_review(Run *run, ReviewKind kind, int64_t id, Arena *arena, Error *error) {
    const GenomeKind *genomes = &run->experiment->task.genomes;
    Individual individual;
    TRY(archive_individual(run->archive, id, arena, &individual, error));
    TRY(genomes->check(genomes->context, individual.genome, error));
    Buffer request = {0};
    scoring_write_review(kind, &individual, &request);
    cluster_submit_errand(run->cluster, run->index, id, buffer_bytes(&request));
    run->reviews_out++;
    buffer_free(&request);
    return true;
}

static bool request_audit(Run *run, int64_t champion, Arena *arena, Error *error) {
    if (!run->options->audit || !run->experiment->task.type->audit) return true;
    StoredAudit stored;
    TRY(archive_audit(run->archive, champion, arena, &stored, error));
    if (!stored.json) return request_review(run, REVIEW_AUDIT, champion, arena, error);
    json_decref(stored.json);
    return true;
}

static bool request_tracks(Run *run, int64_t champion, Arena *arena, Error *error) {
    const KeptTracks kept = run->experiment->run.keep.tracks;
    if (kept == KEEP_NO_TRACKS) return true;
    IndividualList line;
    TRY(archive_line(run->archive, champion, DETAIL_ROW, arena, &line, error));
    for (int i = kept == KEEP_LINEAGE_TRACKS ? 0 : line.count - 1; i < line.count; i++) {
        StoredTrack stored;
        TRY(archive_track(run->archive, line.items[i].id, 0, arena, &stored, error));
        if (!stored.frames.data)
            TRY(request_review(run, REVIEW_TRACKS, line.items[i].id, arena, error));
    }
    return true;
}

/* An island that is ahead of the next may have migrants under way who are nobody's members. */
static bool islands_are_level(const Run *run) {
    for (int i = 0; i < run->experiment->search.islands; i++)
        TRY(run->standings[i].done == run->done);
    return true;
}

static bool begin_review(Run *run, Error *error) {
    RunSummary summary;
    TRY(finish_writing(run, error));
    TRY(archive_summary(run->archive, &summary, error));
    if (run->experiment->run.keep.genomes == KEEP_ANCESTORS && islands_are_level(run))
        TRY(archive_prune(run->archive, error));
    if (!summary.champion) return true;
    Arena arena = {0};
    const bool ok = request_audit(run, summary.champion, &arena, error) &&
                    request_tracks(run, summary.champion, &arena, error);
    arena_free(&arena);
    return ok;
}

bool run_advance(Run *run, Error *error) {
    if (!islands_check(run->islands, error)) {
        error_prefix(error, "%s", run->planned->path);
        return false;
    }
    return !run->scribe || !islands_finished(run->islands) || begin_review(run, error);
}

bool run_take_review(Run *run, const Result *result, Error *error) {
    const Score *about = &result->score;
    Buffer problem = {0};
    run->reviews_out--;
    if (about->status != STATUS_OK) buffer_print(&problem, "%s", status_meaning(about->status));
    const bool ok = problem.size ||
                    scoring_store_review(run->archive, about->id, result->reply, &problem, error);
    if (problem.size)
        evolution_warn(run->options, "%s:%" PRId64 " could not be audited or recorded: %s",
                       run->planned->path, about->id, buffer_text(&problem));
    buffer_free(&problem);
    return ok;
}

bool run_finished(const Run *run) {
    return !run->scribe && !run->reviews_out;
}

/* ---- Closing ---- */

static bool save_unfinished(Run *run, Error *error) {
    Buffer scores = {0};
    scorebook_write(&run->scorebook, &scores);
    const bool ok =
        !scores.size || archive_save_unfinished(run->archive, buffer_bytes(&scores), error);
    buffer_free(&scores);
    return ok;
}

bool run_close(Run *run, Error *error) {
    if (run_finished(run)) cluster_drop_run(run->cluster, run->index);
    const bool ok = !run->scribe || (finish_writing(run, error) && save_unfinished(run, error));
    archive_close(run->archive);
    islands_free(run->islands);
    if (run->experiment) experiment_free(run->experiment);
    scorebook_free(&run->scorebook);
    buffer_free(&run->announcements);
    free(run->standings);
    free(run);
    return ok;
}
