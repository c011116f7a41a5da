#include "viewer/panels/timeline.h"

enum { BUTTON_WIDTH = 44, READOUT_WIDTH = 150, HELP_WIDTH = 66 };

TimelineLayout timeline_place(PanelBox stage) {
    PanelBox bar = {stage.x + MARGIN, stage.y + stage.height - MARGIN - TIMELINE_HEIGHT,
                    stage.width - 2 * MARGIN, TIMELINE_HEIGHT};
    return (TimelineLayout){
        .bar = bar,
        .button = {bar.x, bar.y, BUTTON_WIDTH, TIMELINE_HEIGHT},
        .rail = {bar.x + BUTTON_WIDTH, bar.y,
                 fmax(bar.width - BUTTON_WIDTH - READOUT_WIDTH - HELP_WIDTH, 1), TIMELINE_HEIGHT},
        .help = {bar.x + bar.width - HELP_WIDTH, bar.y, HELP_WIDTH, TIMELINE_HEIGHT},
    };
}

static void draw_button(Canvas *canvas, double x, double y, bool paused) {
    if (!paused) {
        canvas_fill_box(canvas, (PanelBox){x - 5.5, y - 6.5, 4, 13}, 1, TEXT_COLOUR);
        canvas_fill_box(canvas, (PanelBox){x + 1.5, y - 6.5, 4, 13}, 1, TEXT_COLOUR);
        return;
    }
    cairo_move_to(canvas->pen, x - 5, y - 7);
    cairo_line_to(canvas->pen, x + 7, y);
    cairo_line_to(canvas->pen, x - 5, y + 7);
    canvas_colour(canvas, TEXT_COLOUR);
    cairo_fill(canvas->pen);
}

static void draw_rail(Canvas *canvas, const Viewer *viewer, PanelBox rail, double y) {
    double duration = viewer_duration(viewer);
    double reached = rail.width * clamp(viewer_selected(viewer)->frame.time / duration, 0, 1);
    double wanted = rail.width * clamp(viewer->playback.time / duration, 0, 1);
    if (viewer_has_arrived(viewer)) reached = wanted;
    canvas_fill_box(canvas, (PanelBox){rail.x, y - 2, rail.width, 4}, 2,
                    colour_faded(TEXT_COLOUR, 0.2));
    canvas_fill_box(canvas, (PanelBox){rail.x, y - 2, reached, 4}, 2, ACCENT_COLOUR);
    canvas_fill_circle(canvas, rail.x + wanted, y, 6.5, TEXT_COLOUR);
}

void timeline_draw(Canvas *canvas, const Viewer *viewer, const TimelineLayout *timeline) {
    const PlaybackClock *playback = &viewer->playback;
    PanelBox rail = timeline->rail;
    double y = rail.y + TIMELINE_HEIGHT / 2.0, right = timeline->help.x;
    TextStyle type = {12.5, TEXT_COLOUR, .limit = rail.width};
    canvas_card(canvas, timeline->bar, 12);
    draw_button(canvas, timeline->button.x + BUTTON_WIDTH / 2.0, y, playback->paused);
    if (viewer->mode.live) {
        bool creature = player_has_bodies(viewer_selected(viewer));
        canvas_text(canvas, rail.x, y, type,
                    creature ? "Live: the pointer moves the light"
                             : "Live: the pointer is a predator");
    } else {
        draw_rail(canvas, viewer, rail, y);
    }
    type = (TextStyle){12.5, TEXT_COLOUR, .anchor = 1};
    ShortText time = viewer->mode.live
                         ? short_text("%.1f s", playback->time)
                         : short_text("%.1f / %.1f s", playback->time, viewer_duration(viewer));
    canvas_text(canvas, right - 44, y, type, time.text);
    type.colour = playback->speed == 1 ? DIM_TEXT_COLOUR : ACCENT_COLOUR;
    ShortText speed = playback->speed < 1 ? short_text("1/%.2g", 1 / playback->speed)
                                          : short_text("%.2g×", playback->speed);
    canvas_text(canvas, right - 6, y, type, speed.text);
    type.colour = DIM_TEXT_COLOUR;
    canvas_text(canvas, right + HELP_WIDTH - PADDING, y, type, "? keys");
}
