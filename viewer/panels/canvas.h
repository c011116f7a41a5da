/* The see-through image that panels are drawn on with Cairo, and their common look. Coordinates
 * are in points, which grow with the picture. */
#pragma once

#include <cairo.h>

#include "base/error.h"
#include "display/camera.h"
#include "display/palette.h"

typedef struct {
    double x, y, width, height;
} PanelBox;

/* Zeroed, it is ready for canvas_begin. */
typedef struct {
    cairo_surface_t *image;
    cairo_t *pen;
    cairo_region_t *claimed; /* the only pixels that reach the picture */
    double scale;            /* pixels to a point */
    double width, height;
} Canvas;

extern const Colour TEXT_COLOUR, DIM_TEXT_COLOUR, CARD_COLOUR, ACCENT_COLOUR, WARNING_COLOUR;

enum { MARGIN = 14, PADDING = 14 };

/* For drawing on some other image, with nothing to claim. The caller destroys the pen. */
Canvas canvas_on(cairo_surface_t *image, double scale);

/* Starts a blank canvas of this many pixels. */
void canvas_begin(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);

PanelBox canvas_box_of(const Canvas *canvas, Rectangle pixels);

/* Everything drawn must lie within a claimed box. */
void canvas_claim(Canvas *canvas, PanelBox box);

/* Claims the box, and gives it the panels' background. */
void canvas_card(Canvas *canvas, PanelBox box, double rounding);

void canvas_colour(Canvas *canvas, Colour colour);
void canvas_fill_box(Canvas *canvas, PanelBox box, double rounding, Colour colour);
void canvas_fill_circle(Canvas *canvas, double x, double y, double radius, Colour colour);
void canvas_stroke(Canvas *canvas, double width, Colour colour); /* the current path */

typedef struct {
    double size;
    Colour colour;
    bool bold;
    double anchor; /* the share of the text that lies left of x */
    double limit;  /* a wider text is cut short; 0 for no limit */
} TextStyle;

/* Both give the width. `y` is the middle of the line. The text may hold any bytes. */
double canvas_text(Canvas *canvas, double x, double y, TextStyle type, const char *text);
double canvas_measure(Canvas *canvas, TextStyle type, const char *text);

typedef struct {
    char text[128];
} ShortText;

/* For short texts: phrase("%d parts", count).text. */
PRINTF_LIKE(1, 2) ShortText short_text(const char *format, ...);
