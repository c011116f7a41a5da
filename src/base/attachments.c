#include "base/attachments.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

static bool exists_in(const char *folder, const char *name, Buffer *path) {
    buffer_truncate(path, 0);
    if (name[0] != '/') buffer_print(path, "%s/", folder);
    buffer_print(path, "%s", name);
    return access(buffer_text(path), F_OK) == 0;
}

bool attachments_locate(const Attachments *attachments, const char *name, Buffer *path,
                        Error *error) {
    if (!attachments->folder)
        return BAD_INPUT(error, "\"%s\" is not among the files kept with these settings", name);
    const char *data = getenv("BESTIARY_DATA");
    if (data && !*data) data = NULL;
    if (exists_in(attachments->folder, name, path) || (data && exists_in(data, name, path)))
        return true;
    if (name[0] == '/') return BAD_INPUT(error, "cannot find \"%s\"", name);
    return BAD_INPUT(error, "cannot find \"%s\" beside the experiment or under $BESTIARY_DATA (%s)",
                     name, data ? data : "not set");
}

bool attachments_get(Attachments *attachments, const char *name, Bytes *contents, Error *error) {
    for (int i = 0; i < attachments->count; i++) {
        if (strcmp(attachments->items[i].name, name) != 0) continue;
        *contents = buffer_bytes(&attachments->items[i].contents);
        return true;
    }
    Buffer path = {0}, read = {0};
    bool found = attachments_locate(attachments, name, &path, error) &&
                 file_read(buffer_text(&path), ATTACHMENT_LIMIT, &read, error);
    if (found) {
        attachments_add(attachments, name, (Bytes){0});
        Buffer *kept = &attachments->items[attachments->count - 1].contents;
        buffer_free(kept);
        *kept = read;
        *contents = buffer_bytes(kept);
    } else {
        buffer_free(&read);
    }
    buffer_free(&path);
    return found;
}

void attachments_add(Attachments *attachments, const char *name, Bytes contents) {
    attachments->items =
        memory_resize(attachments->items, attachments->count + 1, sizeof(Attachment));
    Attachment *added = &attachments->items[attachments->count++];
    *added = (Attachment){.name = memory_copy_text(name)};
    buffer_append(&added->contents, contents.data, contents.size);
}

void attachments_note(Attachments *attachments, const char *text) {
    if (strstr(buffer_text(&attachments->notes), text)) return;
    buffer_print(&attachments->notes, "%s%s", text, text[strlen(text) - 1] == '\n' ? "" : "\n");
}

void attachments_free(Attachments *attachments) {
    buffer_free(&attachments->notes);
    for (int i = 0; i < attachments->count; i++) {
        free(attachments->items[i].name);
        buffer_free(&attachments->items[i].contents);
    }
    free(attachments->items);
    free(attachments->folder);
    *attachments = (Attachments){0};
}
