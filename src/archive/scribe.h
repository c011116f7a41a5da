/* Commits generations on a thread of its own, so that workers never wait for the disk. Whatever
 * arrives during one commit goes into the next together. The archive is the scribe's until
 * scribe_finish. */
#pragma once

#include "archive/writer.h"

typedef struct Scribe Scribe;

/* `members_only` as in Commit. */
bool scribe_start(Archive *archive, bool members_only, Scribe **scribe, Error *error);

/* Copies the generation and the launch, whose texts must outlive the scribe. Waits if much is
 * still unwritten. */
void scribe_add(Scribe *scribe, const Generation *generation, const Launch *launch);

/* How many of the generations added are on the disk. Fails once a commit has failed. */
bool scribe_committed(Scribe *scribe, int64_t *count, Error *error);

/* Waits until all is written, or has failed, and frees the scribe. */
bool scribe_finish(Scribe *scribe, int64_t *count, Error *error);
