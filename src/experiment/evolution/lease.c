#include "experiment/evolution/lease.h"

#include <limits.h>

#include "base/numbers.h"

enum { MOST_FAULTS = 16 };

Packing lease_packing(const Experiment *experiment) {
    return (Packing){.measure_names = experiment->task.measure_names,
                     .measure_count = experiment->task.measure_count,
                     .without_their_genomes = experiment->run.keep.genomes == KEEP_ANCESTORS,
                     .without_their_rows = experiment->run.keep.individuals == KEEP_SURVIVORS};
}

void lease_write_request(const IslandLease *lease, Buffer *request) {
    buffer_put_integer(request, lease->island);
    buffer_put_integer(request, lease->until);
    buffer_put_integer(request, lease->evaluations);
    buffer_put_bytes(request, lease->state);
    buffer_put_bytes(request, lease->starters);
    buffer_put_bytes(request, lease->migrants);
}

static IslandLease read_request(Bytes request) {
    Reader reader = {.rest = request};
    IslandLease lease = {.island = reader_count(&reader, INT_MAX)};
    lease.until = reader_count(&reader, INT_MAX);
    lease.evaluations = (int64_t)reader_integer(&reader);
    lease.state = reader_bytes(&reader);
    lease.starters = reader_bytes(&reader);
    lease.migrants = reader_bytes(&reader);
    return lease;
}

typedef struct {
    const Scorer *scorer;
    Experiment *experiment;
    Search *search;
    double started;
    Buffer generations, members, state, faults, unfinished;
    int fault_count;
    int64_t trials;
    double trial_seconds;
} LeaseWork;

/* NULL if the time has run out. A trial past its timeout is left for the coordinator to try again,
 * as it would be if it had gone to a worker on its own. */
static const Generation *run_generation(LeaseWork *work) {
    const Experiment *experiment = work->experiment;
    for (Job job; search_ask(work->search, &job);) {
        const double start = clock_wall_seconds();
        if (start - work->started > LEASE_SECONDS) return NULL;
        const Score score = work->scorer->score(work->experiment, &job);
        const double seconds = clock_wall_seconds() - start;
        if (seconds > experiment->run.trial_timeout && !experiment->task.times_own_trials)
            return NULL;
        work->trials++;
        work->trial_seconds += seconds;
        score_encode(&score, &work->unfinished);
        if (score_is_fault(&score) && work->fault_count++ < MOST_FAULTS)
            score_encode(&score, &work->faults);
        const Generation *done = search_tell(work->search, &score);
        if (done) return done;
    }
    return NULL;
}

/* False if it stopped within a generation. */
static bool run_generations(LeaseWork *work, int until) {
    const Packing packing = lease_packing(work->experiment);
    do {
        const Generation *done = run_generation(work);
        if (!done) return false;
        pack_generation(&packing, done, &work->generations);
        buffer_truncate(&work->unfinished, 0);
        buffer_truncate(&work->members, 0);
        buffer_truncate(&work->state, 0);
        pack_members(done, &work->members);
        buffer_append(&work->state, done->state.data, done->state.size);
    } while (search_generations_done(work->search) < until && !search_finished(work->search) &&
             clock_wall_seconds() - work->started < USUAL_LEASE_SECONDS &&
             work->generations.size < USUAL_LEASE_BYTES);
    return true;
}

/* A lease that cannot be opened comes back as too slow. The coordinator then breeds the island, and
 * finds what is wrong with it. */
void lease_serve(const Scorer *scorer, void *run, Bytes request, Buffer *reply) {
    const IslandLease lease = read_request(request);
    Experiment *experiment = run;
    LeaseWork work = {.scorer = scorer, .experiment = experiment, .started = clock_wall_seconds()};
    const bool whole =
        lease_open(&lease, &experiment->search, &experiment->task, 0, &work.search, &(Error){0}) &&
        run_generations(&work, lease.until);
    search_free(work.search);
    Buffer *const parts[] = {&work.generations, &work.members, &work.state, &work.faults,
                             &work.unfinished};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        buffer_put_bytes(reply, buffer_bytes(parts[i]));
        buffer_free(parts[i]);
    }
    buffer_put_integer(reply, !whole);
    buffer_put_integer(reply, work.trials);
    buffer_put_double(reply, work.trial_seconds);
}

LeaseReturn lease_read_return(Bytes reply) {
    Reader reader = {.rest = reply};
    LeaseReturn back = {.generations = reader_bytes(&reader)};
    back.members = reader_bytes(&reader);
    back.search_state = reader_bytes(&reader);
    back.faults = reader_bytes(&reader);
    back.unfinished = reader_bytes(&reader);
    back.too_slow = reader_integer(&reader);
    back.trials = (int64_t)reader_integer(&reader);
    back.trial_seconds = reader_double(&reader);
    return reader.failed ? (LeaseReturn){0} : back;
}
