/* What a program writes to the terminal, and how it ends. */
#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* The one object of --json. Takes over the reference. */
void print_json(json_t *object);

/* Lines of tab-separated cells, with the columns lined up. */
void print_table(const char *rows);

/* To standard error, as whole lines; nothing for "". */
void print_notes(const char *text);

/* Prints the error unless `succeeded`, and gives the exit status. A write to standard output that
 * failed, as on a full disk, is a failure too. */
int finish_program(bool succeeded, const Error *error);
