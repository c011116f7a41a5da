#include "archive/writer_thread.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Bounds memory, and the work that a kill can undo, when the disk or a reader holds things up. */
enum { MOST_UNWRITTEN_BYTES = 16 << 20 };

typedef struct {
    Buffer updates;
    Arena arena;
    size_t bytes;
    Launch launch;
} Batch;

struct WriterThread {
    Archive *archive;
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
    buffer_free(&batch->updates);
    arena_free(&batch->arena);
}

static Bytes batch_keep(Batch *batch, Bytes bytes) {
    batch->bytes += bytes.size;
    return (Bytes){arena_copy(&batch->arena, bytes.data, bytes.size), bytes.size};
}

static void batch_add(Batch *batch, const IslandUpdate *update) {
    const IslandUpdate copy = {.island = update->island,
                               .generations = batch_keep(batch, update->generations),
                               .members = batch_keep(batch, update->members),
                               .state = batch_keep(batch, update->state)};
    buffer_append(&batch->updates, &copy, sizeof copy);
}

/* Empty once there will be no more. */
static Batch take_batch(WriterThread *writer) {
    pthread_mutex_lock(&writer->lock);
    while (!writer->next.updates.size && !writer->finishing)
        pthread_cond_wait(&writer->changed, &writer->lock);
    Batch batch = writer->next;
    writer->next = (Batch){0};
    pthread_cond_broadcast(&writer->changed);
    pthread_mutex_unlock(&writer->lock);
    return batch;
}

static void *write_batches(void *context) {
    WriterThread *writer = context;
    for (Batch batch; (batch = take_batch(writer)).updates.size; batch_free(&batch)) {
        const Commit commit = {.updates = (const void *)batch.updates.data,
                               .count = (int)(batch.updates.size / sizeof(IslandUpdate)),

                               .launch = &batch.launch};
        if (writer->failed) continue;
        if (archive_commit(writer->archive, &commit, &writer->error))
            writer->committed += commit.count;
        else
            writer->failed = true;
    }
    return NULL;
}

static void writer_thread_free(WriterThread *writer) {
    pthread_cond_destroy(&writer->changed);
    pthread_mutex_destroy(&writer->lock);
    free(writer);
}

bool writer_thread_start(Archive *archive, WriterThread **started, Error *error) {
    WriterThread *writer = NEW(WriterThread, 1);
    writer->archive = archive;
    pthread_mutex_init(&writer->lock, NULL);
    pthread_cond_init(&writer->changed, NULL);
    const int cause = pthread_create(&writer->thread, NULL, write_batches, writer);
    if (cause) writer_thread_free(writer);
    *started = cause ? NULL : writer;
    return !cause || FAILURE(error, "cannot start a thread: %s", strerror(cause));
}

void writer_thread_add(WriterThread *writer, const IslandUpdate *update, const Launch *launch) {
    pthread_mutex_lock(&writer->lock);
    while (writer->next.bytes > MOST_UNWRITTEN_BYTES)
        pthread_cond_wait(&writer->changed, &writer->lock);
    batch_add(&writer->next, update);
    writer->next.launch = *launch;
    pthread_cond_broadcast(&writer->changed);
    pthread_mutex_unlock(&writer->lock);
}

bool writer_thread_committed(WriterThread *writer, int64_t *count, Error *error) {
    const bool failed = writer->failed;
    *count = writer->committed;
    if (failed) *error = writer->error;
    return !failed;
}

bool writer_thread_finish(WriterThread *writer, int64_t *count, Error *error) {
    pthread_mutex_lock(&writer->lock);
    writer->finishing = true;
    pthread_cond_broadcast(&writer->changed);
    pthread_mutex_unlock(&writer->lock);
    pthread_join(writer->thread, NULL);
    const bool ok = writer_thread_committed(writer, count, error);
    writer_thread_free(writer);
    return ok;
}
