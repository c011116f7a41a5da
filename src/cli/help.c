/* A command's --help, made from its table. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "cli/options.h"
#include "experiment/build.h"

enum { HELP_COLUMN = 26 };

static void usage_synopsis(const Usage *usage, Buffer *out) {
    buffer_print(out, "bestiary %s", usage->name);
    if (usage->operands && *usage->operands) buffer_print(out, " %s", usage->operands);
    for (const Option *option = usage->options; option && option->name; option++) {
        if (!option->required) continue;
        if (option->letter)
            buffer_print(out, " -%c %s", option->letter, option->value);
        else
            buffer_print(out, " --%s %s", option->name, option->value);
    }
    buffer_print(out, " [OPTION...]");
}

static void print_option(const Option *option) {
    int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    width += printf("--%s", option->name);
    if (option->value) width += printf(" %s", option->value);
    if (width + 2 > HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s", HELP_COLUMN - width, "", option->help);
    for (int i = 0; option->choices && option->choices[i]; i++)
        printf("%s%s", i ? ", " : ": ", option->choices[i]);
    putchar('\n');
}

static void print_lines(const char *text, const char *indent) {
    while (*text) {
        int length = (int)strcspn(text, "\n");
        printf("%s%.*s\n", indent, length, text);
        text += length + (text[length] == '\n');
    }
}

void usage_print_help(const Usage *usage) {
    Buffer synopsis = {0};
    usage_synopsis(usage, &synopsis);
    printf("Usage: %s\n\n%c%s.\n", buffer_text(&synopsis), toupper(usage->summary[0]),
           usage->summary + 1);
    buffer_free(&synopsis);
    if (usage->details) {
        putchar('\n');
        print_lines(usage->details, "");
    }
    if (usage->more_details) {
        Buffer more = {0};
        usage->more_details(&more);
        print_lines(buffer_text(&more), "");
        buffer_free(&more);
    }
    printf("\nOptions:\n");
    for (int i = 0; usage_option(usage, i); i++) print_option(usage_option(usage, i));
    if (usage->examples) {
        printf("\nExamples:\n");
        print_lines(usage->examples, "  ");
    }
}

void print_version(void) {
    printf("bestiary %s\n", BESTIARY_VERSION);
    fflush(stdout);
    /* Scripts read the line above as the whole of the output. */
    if (build_commit[0]) fprintf(stderr, "commit %s\n", build_commit);
}
