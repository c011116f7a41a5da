/* What SDL's key and mouse events do to a show. */
#pragma once

#include <SDL.h>

#include "viewer/picture.h"

typedef enum { DRAG_NONE, DRAG_ORBIT, DRAG_PAN, DRAG_TIMELINE } Drag;

typedef struct {
    Drag drag;
    double x, y;        /* of the pointer, in the picture's pixels */
    bool inside, moved; /* `moved`: since the marker was last placed */
    bool quit, screenshot;
} UserInput;

/* `painter` tells where things were in the latest picture. A failure is a notice for the user. */
bool input_handle(UserInput *input, const SDL_Event *event, SDL_Window *window, Show *show,
                  const Painter *painter, Error *error);

/* In a live show, puts the light or the predator under the pointer. */
void input_place_marker(UserInput *input, Show *show);
