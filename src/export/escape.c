#include "export/escape.h"

#include <stdbool.h>
#include <string.h>

#include "base/text.h"

static bool is_control(char c) {
    return (unsigned char)c < ' ';
}

static void write_csv(FILE *out, const char *text) {
    bool formula = *text && strchr("=+-@\t\r", *text);
    if (!formula && !strpbrk(text, ",;\"\r\n")) {
        fputs(text, out);
        return;
    }
    fputs(formula ? "\"'" : "\"", out);
    for (; *text; text++) {
        if (*text == '"') fputc('"', out);
        fputc(*text, out);
    }
    fputc('"', out);
}

static void write_xml(FILE *out, const char *text) {
    for (; *text; text++) {
        switch (*text) {
        case '&': fputs("&amp;", out); break;
        case '<': fputs("&lt;", out); break;
        case '>': fputs("&gt;", out); break;
        case '"': fputs("&quot;", out); break;
        default: fputc(is_control(*text) ? ' ' : *text, out);
        }
    }
}

static void write_dot(FILE *out, const char *text) {
    for (; *text; text++) {
        switch (*text) {
        case '&': fputs("&amp;", out); break; /* Graphviz expands entities in plain labels too */
        case '"': fputs("\\\"", out); break;
        case '\\': fputs("\\\\", out); break;
        case '\n': fputs("\\n", out); break;
        default: fputc(is_control(*text) ? ' ' : *text, out);
        }
    }
}

/* The text may be a file's name, in any encoding. */
static void write_as_utf8(void (*write)(FILE *, const char *), FILE *out, const char *text) {
    Buffer valid = {0};
    text_as_utf8(text, &valid);
    write(out, buffer_text(&valid));
    buffer_free(&valid);
}

void escape_csv(FILE *out, const char *text) {
    write_as_utf8(write_csv, out, text);
}

void escape_xml(FILE *out, const char *text) {
    write_as_utf8(write_xml, out, text);
}

void escape_dot(FILE *out, const char *text) {
    write_as_utf8(write_dot, out, text);
}
