#include "cli/print.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/document.h"
#include "base/text.h"

static void print_and_free(Buffer *text) {
    fputs(buffer_text(text), stdout);
    if (text->size && text->data[text->size - 1] != '\n') putchar('\n');
    buffer_free(text);
}

void print_json(json_t *object) {
    Buffer text = {0};
    document_write_json(object, &text);
    json_decref(object);
    print_and_free(&text);
}

void print_table(const char *rows) {
    Buffer text = {0};
    text_table(&text, rows);
    print_and_free(&text);
}

/* Messages quote users' files, whose control characters must not steer the terminal. */
void print_notes(const char *text) {
    for (const char *at = text; *at; at++) {
        bool control = (unsigned char)*at < ' ' && *at != '\n' && *at != '\t';
        fputc(control ? '?' : *at, stderr);
        if (!at[1] && *at != '\n') fputc('\n', stderr);
    }
}

int finish_program(bool succeeded, const Error *error) {
    bool written = fflush(stdout) == 0 && !ferror(stdout);
    if (!succeeded) {
        print_notes(error->message);
        return error->kind == ERROR_NONE ? ERROR_FAILED : (int)error->kind;
    }
    if (written) return 0;
    fprintf(stderr, "cannot write to standard output: %s\n", strerror(errno));
    return ERROR_FAILED;
}
