/* PNG files, which need nothing but Cairo. */
#pragma once

#include <cairo.h>

#include "base/file.h"

/* Commits the file, or on failure abandons it. */
bool png_write(cairo_surface_t *image, OutputFile *file, Error *error);
