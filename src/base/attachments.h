/* The files that an experiment names. They travel with it, into the run file and to other ranks. */
#pragma once

#include "base/buffer.h"

enum { ATTACHMENT_LIMIT = 64 << 20 }; /* bytes */

typedef struct {
    char *name; /* as written in the experiment */
    Buffer contents;
} Attachment;

typedef struct {
    Attachment *items;
    int count;
    char *folder; /* the experiment's; NULL means that the disk is never read */
    bool stored;  /* as Task.stored: a reader must not refuse what an earlier release accepted */
    Buffer notes; /* what the readers of these files have to tell the user, a line for each thing */
} Attachments;

/* Gives a file's raw bytes, which last as long as `attachments`. One that is not attached yet is
 * looked for beside the experiment, then under $BESTIARY_DATA. */
bool attachments_get(Attachments *attachments, const char *name, Bytes *contents, Error *error);

/* The path at which a name is found, by the same rule. */
bool attachments_locate(const Attachments *attachments, const char *name, Buffer *path,
                        Error *error);

void attachments_add(Attachments *attachments, const char *name, Bytes contents);

/* Adds lines to the notes, unless they are there already. */
void attachments_note(Attachments *attachments, const char *text);

void attachments_free(Attachments *attachments);
