#include "viewer/panels/canvas.h"

#include <string.h>

#include "base/file.h"

const Colour TEXT_COLOUR = RGB(0xf4f6fa), DIM_TEXT_COLOUR = RGB(0xa3aec4),
             CARD_COLOUR = {0.055F, 0.075F, 0.13F, 0.84F}, ACCENT_COLOUR = RGB(0xffc23d),
             WARNING_COLOUR = RGB(0xff8a75);

static const double LEAST_SCALE = 0.8; /* text stays legible in a small clip */
enum { LONGEST_TEXT = 400 };           /* bytes */

void canvas_free(Canvas *canvas) {
    cairo_destroy(canvas->pen);
    cairo_surface_destroy(canvas->image);
    cairo_region_destroy(canvas->claimed);
    *canvas = (Canvas){0};
}

static void wipe(Canvas *canvas) {
    cairo_identity_matrix(canvas->pen);
    cairo_set_operator(canvas->pen, CAIRO_OPERATOR_CLEAR);
    for (int i = 0; i < cairo_region_num_rectangles(canvas->claimed); i++) {
        cairo_rectangle_int_t piece;
        cairo_region_get_rectangle(canvas->claimed, i, &piece);
        cairo_rectangle(canvas->pen, piece.x, piece.y, piece.width, piece.height);
    }
    cairo_fill(canvas->pen);
}

Canvas canvas_on(cairo_surface_t *image, double scale) {
    Canvas canvas = {.image = image,
                     .pen = cairo_create(image),
                     .scale = scale,
                     .width = cairo_image_surface_get_width(image) / scale,
                     .height = cairo_image_surface_get_height(image) / scale};
    cairo_scale(canvas.pen, scale, scale);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_set_font_options(canvas.pen, options);
    cairo_font_options_destroy(options);
    return canvas;
}

void canvas_begin(Canvas *canvas, int width, int height) {
    cairo_surface_t *image = canvas->image;
    if (image && cairo_image_surface_get_width(image) == width &&
        cairo_image_surface_get_height(image) == height) {
        wipe(canvas);
        cairo_surface_reference(image);
    } else {
        image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    }
    canvas_free(canvas);
    *canvas = canvas_on(image, fmax(fmin(width / 1280.0, height / 720.0), LEAST_SCALE));
    canvas->claimed = cairo_region_create();
}

PanelBox canvas_box_of(const Canvas *canvas, Rectangle pixels) {
    double scale = canvas->scale;
    return (PanelBox){pixels.x / scale, pixels.y / scale, pixels.width / scale,
                      pixels.height / scale};
}

void canvas_claim(Canvas *canvas, PanelBox box) {
    double scale = canvas->scale;
    int width = cairo_image_surface_get_width(canvas->image);
    int height = cairo_image_surface_get_height(canvas->image);
    int left = (int)clamp(box.x * scale - 1, 0, width),
        top = (int)clamp(box.y * scale - 1, 0, height);
    int right = (int)clamp((box.x + box.width) * scale + 2, left, width);
    int bottom = (int)clamp((box.y + box.height) * scale + 2, top, height);
    cairo_region_union_rectangle(canvas->claimed,
                                 &(cairo_rectangle_int_t){left, top, right - left, bottom - top});
}

void canvas_card(Canvas *canvas, PanelBox box, double rounding) {
    canvas_claim(canvas, box);
    canvas_fill_box(canvas, box, rounding, CARD_COLOUR);
}

void canvas_colour(Canvas *canvas, Colour colour) {
    cairo_set_source_rgba(canvas->pen, colour.red, colour.green, colour.blue, colour.alpha);
}

void canvas_fill_box(Canvas *canvas, PanelBox box, double rounding, Colour colour) {
    if (box.width <= 0 || box.height <= 0) return;
    rounding = fmin(rounding, fmin(box.width, box.height) / 2);
    cairo_new_path(canvas->pen);
    for (int corner = 0; corner < 4; corner++) {
        double x = corner == 0 || corner == 3 ? box.x + box.width - rounding : box.x + rounding;
        double y = corner < 2 ? box.y + box.height - rounding : box.y + rounding;
        cairo_arc(canvas->pen, x, y, rounding, corner * M_PI_2, (corner + 1) * M_PI_2);
    }
    canvas_colour(canvas, colour);
    cairo_fill(canvas->pen);
}

void canvas_fill_circle(Canvas *canvas, double x, double y, double radius, Colour colour) {
    cairo_new_path(canvas->pen);
    cairo_arc(canvas->pen, x, y, radius, 0, 2 * M_PI);
    canvas_colour(canvas, colour);
    cairo_fill(canvas->pen);
}

void canvas_stroke(Canvas *canvas, double width, Colour colour) {
    cairo_set_line_width(canvas->pen, width);
    canvas_colour(canvas, colour);
    cairo_stroke(canvas->pen);
}

static double width_of(Canvas *canvas, const Buffer *text) {
    cairo_text_extents_t extents;
    cairo_text_extents(canvas->pen, buffer_text(text), &extents);
    return extents.x_advance;
}

static void drop_last_character(Buffer *text) {
    size_t size = text->size - 1;
    while (size > 0 && (text->data[size] & 0xc0) == 0x80) size--;
    buffer_truncate(text, size);
}

/* Chooses the font, and gives the text as it will be shown. Cairo draws nothing more once it has
 * met a byte that is not UTF-8, as a file's name may hold. */
static Buffer set_type(Canvas *canvas, TextStyle type, const char *text) {
    static const char ELLIPSIS[] = "…";
    cairo_select_font_face(canvas->pen, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           type.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(canvas->pen, type.size);
    Buffer shown = {0};
    if (!file_decode_text(bytes_of_text(text), "", &shown, &(Error){0})) {
        buffer_truncate(&shown, 0);
        buffer_print(&shown, "?");
    }
    while (shown.size > LONGEST_TEXT) drop_last_character(&shown);
    if (type.limit == 0 || width_of(canvas, &shown) <= type.limit) return shown;
    while (shown.size && width_of(canvas, &shown) + type.size > type.limit)
        drop_last_character(&shown);
    buffer_print(&shown, "%s", ELLIPSIS);
    return shown;
}

double canvas_measure(Canvas *canvas, TextStyle type, const char *text) {
    Buffer shown = set_type(canvas, type, text);
    double width = width_of(canvas, &shown);
    buffer_free(&shown);
    return width;
}

double canvas_text(Canvas *canvas, double x, double y, TextStyle type, const char *text) {
    static const double MIDDLE_TO_BASELINE = 0.36; /* of the size */
    Buffer shown = set_type(canvas, type, text);
    double width = width_of(canvas, &shown);
    canvas_colour(canvas, type.colour);
    cairo_move_to(canvas->pen, x - type.anchor * width, y + MIDDLE_TO_BASELINE * type.size);
    cairo_show_text(canvas->pen, buffer_text(&shown));
    cairo_new_path(canvas->pen);
    buffer_free(&shown);
    return width;
}

ShortText short_text(const char *format, ...) {
    ShortText made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}
