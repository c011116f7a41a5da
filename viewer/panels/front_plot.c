#include "viewer/panels/front_plot.h"

enum { CARD_WIDTH = 230, PLOT_HEIGHT = 110, ROW = 17, EDGE = 8, PLOT_INSET = 7 };

static const Front *front_of(const Viewer *viewer) {
    return &viewer->entries[viewer->selected].family.front;
}

/* The ranges of the two objectives that are drawn. */
typedef struct {
    int objectives[2];
    double low[2], high[2];
    PanelBox box;
} FrontAxes;

/* Each press of the key moves on to another pair of objectives. */
static FrontAxes axes_for(const Viewer *viewer, PanelBox box) {
    const Front *front = front_of(viewer);
    int count = front->objective_count, turn = viewer->options.front_axes;
    int across = turn / (count - 1) % count;
    FrontAxes axes = {{across, (across + 1 + turn % (count - 1)) % count},
                      {INFINITY, INFINITY},
                      {-INFINITY, -INFINITY},
                      box};
    for (int i = 0; i < 2 * front->count; i++) {
        double value = front->points[i / 2].values[axes.objectives[i % 2]];
        axes.low[i % 2] = fmin(axes.low[i % 2], value);
        axes.high[i % 2] = fmax(axes.high[i % 2], value);
    }
    return axes;
}

static Vec3 place_of(const FrontAxes *axes, const FrontPoint *point) {
    double shares[2];
    for (int i = 0; i < 2; i++) {
        double range = axes->high[i] - axes->low[i];
        shares[i] = range > 0 ? (point->values[axes->objectives[i]] - axes->low[i]) / range : 0.5;
    }
    PanelBox box = axes->box;
    return vec3(box.x + PLOT_INSET + shares[0] * (box.width - 2 * PLOT_INSET),
                box.y + box.height - PLOT_INSET - shares[1] * (box.height - 2 * PLOT_INSET), 0);
}

/* A line for each objective: its axis, and the value of the point shown, or else the front's range.
 */
static void draw_values(Canvas *canvas, const Front *front, const FrontAxes *axes,
                        const FrontPoint *shown) {
    for (int m = 0; m < front->objective_count; m++) {
        double y = axes->box.y + axes->box.height + 3 + (m + 0.5) * ROW;
        int axis = m == axes->objectives[0] ? 0 : m == axes->objectives[1] ? 1 : 2;
        static const char *const ARROWS[] = {"→", "↑", ""};
        const Readout *readout = &front->objectives[m].readout;
        ShortText value = {""};
        if (shown)
            value = short_text("%.4g %s", shown->values[m], readout->unit);
        else if (axis < 2)
            value = short_text("%.3g to %.3g %s", axes->low[axis], axes->high[axis], readout->unit);
        double used = canvas_text(canvas, axes->box.x + axes->box.width, y,
                                  (TextStyle){11.5, TEXT_COLOUR, .anchor = 1}, value.text);
        TextStyle dim = {11, DIM_TEXT_COLOUR, .limit = fmax(axes->box.width - used - ROW - 4, ROW)};
        canvas_text(canvas, axes->box.x, y, dim, ARROWS[axis]);
        canvas_text(canvas, axes->box.x + ROW, y, dim, readout->name);
    }
}

PanelBox front_plot_draw(Canvas *canvas, const Viewer *viewer, PanelBox clear) {
    const Front *front = front_of(viewer);
    double height = 2 * EDGE + PLOT_HEIGHT + (1 + front->objective_count) * ROW;
    if (!front->count || front->objective_count < 2 || height > clear.height ||
        2 * CARD_WIDTH > clear.width)
        return (PanelBox){0};
    PanelBox card = {clear.x + clear.width - CARD_WIDTH, clear.y + clear.height - height,
                     CARD_WIDTH, height};
    PanelBox plot = {card.x + PADDING, card.y + EDGE + ROW, CARD_WIDTH - 2 * PADDING, PLOT_HEIGHT};
    canvas_card(canvas, card, 12);
    canvas_text(canvas, plot.x, plot.y - ROW / 2.0 - 2,
                (TextStyle){11, DIM_TEXT_COLOUR, .limit = 0},
                short_text("Pareto front of %d", front->count).text);
    canvas_fill_box(canvas, plot, 5, colour_faded(TEXT_COLOUR, 0.07));

    FrontAxes axes = axes_for(viewer, plot);
    for (int i = 0; i < front->count; i++) {
        Vec3 place = place_of(&axes, &front->points[i]);
        canvas_fill_circle(canvas, place.x, place.y, 2.5, DIM_TEXT_COLOUR);
    }
    const ViewedSubject *entry = &viewer->entries[viewer->selected];
    int shown = family_place_on_front(&entry->family, entry->subject.individual.id);
    if (shown >= 0) {
        Vec3 place = place_of(&axes, &front->points[shown]);
        canvas_fill_circle(canvas, place.x, place.y, 4.5, ACCENT_COLOUR);
    }
    draw_values(canvas, front, &axes, shown >= 0 ? &front->points[shown] : NULL);
    return plot;
}

int64_t front_plot_pick(const Viewer *viewer, PanelBox plot, double x, double y) {
    const Front *front = front_of(viewer);
    if (!front->count || front->objective_count < 2) return 0;
    FrontAxes axes = axes_for(viewer, plot);
    int64_t nearest = 0;
    double least = INFINITY;
    for (int i = 0; i < front->count; i++) {
        double distance = bestiary_distance(place_of(&axes, &front->points[i]), vec3(x, y, 0));
        if (distance < least) nearest = front->points[i].individual.id;
        least = fmin(least, distance);
    }
    return nearest;
}
