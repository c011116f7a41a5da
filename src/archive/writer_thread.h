/* Commits generations on a thread of its own, so that workers never wait for the disk. Whatever
 * arrives during one commit goes into the next together. The archive is the writer's until
 * writer_thread_finish. */
#pragma once

#include "archive/writer.h"

typedef struct WriterThread WriterThread;

bool writer_thread_start(Archive *archive, WriterThread **writer, Error *error);

/* Copies the update and the launch, whose texts must outlive the writer. Waits if much is still
 * unwritten. */
void writer_thread_add(WriterThread *writer, const IslandUpdate *update, const Launch *launch);

/* How many of the updates added are on the disk. Fails once a commit has failed. */
bool writer_thread_committed(WriterThread *writer, int64_t *count, Error *error);

/* Waits until all is written, or has failed, and frees the writer. */
bool writer_thread_finish(WriterThread *writer, int64_t *count, Error *error);
