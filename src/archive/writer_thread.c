#include "archive/writer_thread.h"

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

struct WriterThread {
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
static Batch take_batch(WriterThread *writer) {
    pthread_mutex_lock(&writer->lock);
    while (!writer->next.generations.size && !writer->finishing)
        pthread_cond_wait(&writer->changed, &writer->lock);
    Batch batch = writer->next;
    writer->next = (Batch){0};
    pthread_cond_broadcast(&writer->changed);
    pthread_mutex_unlock(&writer->lock);
    return batch;
}

static void *write_batches(void *context) {
    WriterThread *writer = context;
    for (Batch batch; (batch = take_batch(writer)).generations.size; batch_free(&batch)) {
        const Commit commit = {.generations = (const void *)batch.generations.data,
                               .count = (int)(batch.generations.size / sizeof(Generation)),
                               .members_only = writer->members_only,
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

bool writer_thread_start(Archive *archive, bool members_only, WriterThread **started,
                         Error *error) {
    WriterThread *writer = NEW(WriterThread, 1);
    writer->archive = archive;
    writer->members_only = members_only;
    pthread_mutex_init(&writer->lock, NULL);
    pthread_cond_init(&writer->changed, NULL);
    const int cause = pthread_create(&writer->thread, NULL, write_batches, writer);
    if (cause) writer_thread_free(writer);
    *started = cause ? NULL : writer;
    return !cause || FAILURE(error, "cannot start a thread: %s", strerror(cause));
}

void writer_thread_add(WriterThread *writer, const Generation *generation, const Launch *launch) {
    pthread_mutex_lock(&writer->lock);
    while (writer->next.bytes > MOST_UNWRITTEN_BYTES)
        pthread_cond_wait(&writer->changed, &writer->lock);
    batch_add(&writer->next, generation);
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
