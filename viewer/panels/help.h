/* The card that lists the keys. */
#pragma once

#include "viewer/panels/canvas.h"

void help_draw(Canvas *canvas);
