/* Finds what ships with the program, from where the program is: in a build tree or installed. */
#pragma once

#include "base/buffer.h"

/* Appends the folder that holds the running program. */
bool locate_program_folder(Buffer *path, Error *error);

/* Appends the folder that holds experiments/ and genomes/. */
bool locate_shipped_folder(Buffer *path, Error *error);
