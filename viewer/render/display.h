/* An OpenGL 3.3 context from SDL: in a window, or with no display at all. */
#pragma once

#include <SDL.h>

#include "base/error.h"

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
} Display;

/* From then on, SIGINT and SIGTERM arrive as SDL_QUIT. */
bool display_open_window(Display *display, int width, int height, Error *error);
bool display_open_hidden(Display *display, Error *error);

void display_close(Display *display);
