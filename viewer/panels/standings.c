#include "viewer/panels/standings.h"

enum { ROW = 18, EDGE = 7, PLACE_WIDTH = 16, DOT_ROOM = 20, WIDEST_NAME = 170, RESULT_WIDTH = 84 };

static ShortText result_of(Standing standing) {
    if (isfinite(standing.time)) return short_text("%.2f s", standing.time);
    return short_text("%s%.1f m", standing.is_out ? "out, " : "", standing.distance);
}

void standings_draw(Canvas *canvas, const Viewer *viewer, PanelBox clear) {
    const Race *race = &viewer->race;
    int rows = (int)fmin(race->count, (clear.height - 2 * EDGE) / ROW - 1);
    if (rows < 2) return;
    Standing standings[MOST_RACERS];
    race_standings(race, viewer->players, viewer->playback.time, standings);
    TextStyle name = {11.5, TEXT_COLOUR, .limit = WIDEST_NAME};
    TextStyle dim = {11, DIM_TEXT_COLOUR, .anchor = 0};
    double name_width = 0;
    for (int i = 0; i < race->count; i++)
        name_width = fmax(
            name_width, canvas_measure(canvas, name, viewer_name_of(viewer, &viewer->players[i])));

    PanelBox card = {clear.x, clear.y,
                     2 * PADDING + PLACE_WIDTH + DOT_ROOM + name_width + RESULT_WIDTH,
                     2 * EDGE + (rows + 1) * ROW};
    card.x = fmax(clear.x, clear.x + clear.width - card.width);
    canvas_card(canvas, card, 12);
    double x = card.x + PADDING, y = card.y + EDGE + ROW / 2.0;
    canvas_text(canvas, x, y, dim,
                race->finish > 0 ? short_text("race over %g m", race->finish).text : "race");
    dim.anchor = 1;
    for (int i = 0; i < rows; i++) {
        Standing standing = standings[i];
        TextStyle result = {11.5, isfinite(standing.time) ? ACCENT_COLOUR : TEXT_COLOUR,
                            .anchor = 1};
        y += ROW;
        canvas_text(canvas, x + PLACE_WIDTH - 2, y, dim, short_text("%d", i + 1).text);
        canvas_fill_circle(canvas, x + PLACE_WIDTH + DOT_ROOM / 2.0, y, 4.5,
                           palette_subject(standing.lane));
        canvas_text(canvas, x + PLACE_WIDTH + DOT_ROOM, y, name,
                    viewer_name_of(viewer, &viewer->players[standing.lane]));
        canvas_text(canvas, card.x + card.width - PADDING, y, result, result_of(standing).text);
    }
}
