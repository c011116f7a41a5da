/* An OpenGL 3.3 context from SDL: in a window, or with no display at all. */
#pragma once

#include <SDL.h>

#include "base/error.h"

typedef struct {
    SDL_Window *window;
    SDL_GLContext gl;
} GlContext;

/* From then on, SIGINT and SIGTERM arrive as SDL_QUIT. */
bool context_open_window(GlContext *context, int width, int height, Error *error);
bool context_open_hidden(GlContext *context, Error *error);

void context_close(GlContext *context);
