/* The program `bestiary`: finds the command, parses its line and runs it. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/overwrite.h"
#include "cli/print.h"

static void print_overview(FILE *stream) {
    static const char *const headings[GROUP_COUNT] = {"Get started", "Run", "Study a result",
                                                      "Take it elsewhere"};
    fprintf(stream, "Usage: bestiary COMMAND [ARGUMENT...]\n\n"
                    "Evolves virtual creatures, and tunes flocks and crowds.\n");
    for (CommandGroup group = 0; group < GROUP_COUNT; group++) {
        fprintf(stream, "\n%s:\n", headings[group]);
        for (const Command *const *command = commands; *command; command++)
            if ((*command)->group == group)
                fprintf(stream, "  %-10s%s\n", (*command)->usage.name, (*command)->usage.summary);
    }
    fprintf(stream, "\nA first run:\n"
                    "  bestiary init swim && bestiary evolve swim.yaml && bestiary view swim.db\n\n"
                    "\"bestiary COMMAND --help\" lists a command's options.\n");
}

static bool find_command(const char *name, const Command **found, Error *error) {
    Suggestion suggestion = {.word = name};
    for (const Command *const *command = commands; *command; command++) {
        *found = *command;
        if (strcmp((*command)->usage.name, name) == 0) return true;
        suggestion_offer(&suggestion, (*command)->usage.name);
    }
    if (suggestion.best)
        return BAD_INPUT(error, "bestiary: unknown command \"%s\"; did you mean \"%s\"?", name,
                         suggestion.best);
    return BAD_INPUT(error, "bestiary: unknown command \"%s\"; see \"bestiary --help\"", name);
}

static bool run_command(const char *name, int count, char *const *words, Error *error) {
    const Command *command = NULL;
    TRY(find_command(name, &command, error));
    if (command->unparsed)
        return command->run(&(Arguments){.words = words, .word_count = count}, error);

    Arguments arguments;
    bool ok = arguments_parse(&command->usage, count, words, &arguments, error);
    if (ok && arguments.help)
        usage_print_help(&command->usage);
    else if (ok && arguments.version)
        print_version();
    else if (ok)
        ok = overwrite_check(&command->usage, &arguments, error) && command->run(&arguments, error);
    arguments_free(&arguments);
    return ok;
}

static bool run(int count, char *const *words, Error *error) {
    const char *first = words[0];
    bool help = !strcmp(first, "help") || !strcmp(first, "--help") || !strcmp(first, "-h");
    if (help && count > 1) return run_command(words[1], 1, (char *[]){"--help", NULL}, error);
    if (help)
        print_overview(stdout);
    else if (strcmp(first, "--version") == 0)
        print_version();
    else
        return run_command(first, count - 1, words + 1, error);
    return true;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return ERROR_INPUT;
    }
    /* A limit on file sizes then shows as a failed write, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    Error error = {0};
    bool succeeded = run(argc - 1, argv + 1, &error);
    return finish_program(succeeded, &error);
}
