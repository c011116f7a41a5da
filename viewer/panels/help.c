#include "viewer/panels/help.h"

#include "viewer/model/keys.h"

enum {
    COLUMN_WIDTH = 330,
    KEYS_WIDTH = 92,
    LINE = 22,
    SECTIONS_IN_COLUMN = 2,
    LINES = 19,
    INSET = 26
};

void help_draw(Canvas *canvas) {
    PanelBox card = {.width = 2 * COLUMN_WIDTH + INSET, .height = LINES * LINE + 2 * INSET};
    card.x = fmax((canvas->width - card.width) / 2, 0);
    card.y = fmax((canvas->height - card.height) / 2, 0);
    canvas_card(canvas, card, 16);
    canvas_card(canvas, card, 16); /* twice, to keep the scene from showing through the text */
    int sections = 0;
    double x = 0, y = 0;
    for (const KeyRow *row = KEYS; row->names; row++) {
        if (row->section) {
            int column = sections / SECTIONS_IN_COLUMN;
            x = card.x + INSET + column * COLUMN_WIDTH;
            y = sections++ % SECTIONS_IN_COLUMN ? y + LINE : card.y + INSET + LINE / 2.0;
            canvas_text(canvas, x, y, (TextStyle){13, ACCENT_COLOUR, .bold = true}, row->section);
            y += LINE;
        }
        canvas_text(canvas, x, y, (TextStyle){13, TEXT_COLOUR, .bold = true}, row->names);
        canvas_text(canvas, x + KEYS_WIDTH, y, (TextStyle){13, DIM_TEXT_COLOUR, .bold = false},
                    row->help);
        y += LINE;
    }
}
