#include "archive/scribe.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Bounds memory, and the work that a kill can undo, when the disk or a reader holds things up. */
enum { MOST_UNWRITTEN_BYTES = 16 << 20 };

typedef struct {
    Buffer generations;
    Arena arena;
    size_t bytes;
    Launch launch;
} Batch;

struct Scribe {
    Archive *archive;
    bool members_only;
    pthread_t thread;
    atomic_int_fast64_t committed;
    atomic_bool failed; /* once set, `error` stays as it is */
    Error error;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    Batch next;
    bool finishing;
};

static void batch_free(Batch *batch) {
    buffer_free(&batch->generations);
    arena_free(&batch->arena);
}

static Bytes batch_keep(Batch *batch, const void *data, size_t size) {
    batch->bytes += size;
    return (Bytes){size ? arena_copy(&batch->arena, data, size) : NULL, size};
}

static void batch_add(Batch *batch, const Generation *generation) {
    Generation copy = *generation;
    Individual *born = ARENA_NEW(&batch->arena, Individual, copy.born_count);
    batch->bytes += copy.born_count * sizeof *born;
    for (int i = 0; i < copy.born_count; i++) {
        born[i] = copy.born[i];
        born[i].genome = batch_keep(batch, born[i].genome.data, born[i].genome.size);
    }
    copy.born = born;
    copy.members =
        (const void *)batch_keep(batch, copy.members, copy.member_count * sizeof(Member)).data;
    copy.state = batch_keep(batch, copy.state.data, copy.state.size);
    buffer_append(&batch->generations, &copy, sizeof copy);
}

/* Empty once there will be no more. */
static Batch take_batch(Scribe *scribe) {
    pthread_mutex_lock(&scribe->lock);
    while (!scribe->next.generations.size && !scribe->finishing)
        pthread_cond_wait(&scribe->changed, &scribe->lock);
    Batch batch = scribe->next;
    scribe->next = (Batch){0};
    pthread_cond_broadcast(&scribe->changed);
    pthread_mutex_unlock(&scribe->lock);
    return batch;
}

static void *write_batches(void *context) {
    Scribe *scribe = context;
    for (Batch batch; (batch = take_batch(scribe)).generations.size; batch_free(&batch)) {
        const Commit commit = {.generations = (const void *)batch.generations.data,
                               .count = (int)(batch.generations.size / sizeof(Generation)),
                               .members_only = scribe->members_only,
                               .launch = &batch.launch};
        if (scribe->failed) continue;
        if (archive_commit(scribe->archive, &commit, &scribe->error))
            scribe->committed += commit.count;
        else
            scribe->failed = true;
    }
    return NULL;
}

static void scribe_free(Scribe *scribe) {
    pthread_cond_destroy(&scribe->changed);
    pthread_mutex_destroy(&scribe->lock);
    free(scribe);
}

bool scribe_start(Archive *archive, bool members_only, Scribe **started, Error *error) {
    Scribe *scribe = NEW(Scribe, 1);
    scribe->archive = archive;
    scribe->members_only = members_only;
    pthread_mutex_init(&scribe->lock, NULL);
    pthread_cond_init(&scribe->changed, NULL);
    const int cause = pthread_create(&scribe->thread, NULL, write_batches, scribe);
    if (cause) scribe_free(scribe);
    *started = cause ? NULL : scribe;
    return !cause || FAILURE(error, "cannot start a thread: %s", strerror(cause));
}

void scribe_add(Scribe *scribe, const Generation *generation, const Launch *launch) {
    pthread_mutex_lock(&scribe->lock);
    while (scribe->next.bytes > MOST_UNWRITTEN_BYTES)
        pthread_cond_wait(&scribe->changed, &scribe->lock);
    batch_add(&scribe->next, generation);
    scribe->next.launch = *launch;
    pthread_cond_broadcast(&scribe->changed);
    pthread_mutex_unlock(&scribe->lock);
}

bool scribe_committed(Scribe *scribe, int64_t *count, Error *error) {
    const bool failed = scribe->failed;
    *count = scribe->committed;
    if (failed) *error = scribe->error;
    return !failed;
}

bool scribe_finish(Scribe *scribe, int64_t *count, Error *error) {
    pthread_mutex_lock(&scribe->lock);
    scribe->finishing = true;
    pthread_cond_broadcast(&scribe->changed);
    pthread_mutex_unlock(&scribe->lock);
    pthread_join(scribe->thread, NULL);
    const bool ok = scribe_committed(scribe, count, error);
    scribe_free(scribe);
    return ok;
}
