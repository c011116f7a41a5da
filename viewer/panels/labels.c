#include "viewer/panels/labels.h"

#include "display/extent.h"

enum { TAG_PADDING = 11, DOT_ROOM = 14, STALK = 20, WIDEST_TAG = 220 };
enum { RAMP_WIDTH = 110 };

static double tag_width(Canvas *canvas, TextStyle type, const char *text, bool has_dot) {
    return canvas_measure(canvas, type, text) + 2 * TAG_PADDING + (has_dot ? DOT_ROOM : 0);
}

void labels_draw_tag(Canvas *canvas, double x, double y, TextStyle type, const char *text,
                     const Colour *dot) {
    double width = tag_width(canvas, type, text, dot);
    PanelBox tag = {x - type.anchor * width, y - TAG_HEIGHT / 2.0, width, TAG_HEIGHT};
    canvas_card(canvas, tag, TAG_HEIGHT);
    if (dot) canvas_fill_circle(canvas, tag.x + TAG_PADDING + 3, y, 4.5, *dot);
    type.anchor = 1;
    canvas_text(canvas, tag.x + width - TAG_PADDING, y, type, text);
}

static TextStyle name_type(const Viewer *viewer, const TrialPlayer *player, double room) {
    bool marked = viewer->options.panels == PANELS_ALL && viewer->entry_count > 1 &&
                  player == viewer_selected(viewer);
    return (TextStyle){12.5, marked ? ACCENT_COLOUR : TEXT_COLOUR, .anchor = 0.5,
                       .limit = clamp(room - 4 * TAG_PADDING, TAG_HEIGHT, WIDEST_TAG)};
}

/* Moves a tag up (-1) or down (1) until it covers no other. */
static PanelBox clear_of(PanelBox tag, const PanelBox *others, int count, int way) {
    for (int i = 0; i < count; i++) {
        const PanelBox *other = &others[i];
        if (tag.x < other->x + other->width && other->x < tag.x + tag.width &&
            fabs(tag.y - other->y) < TAG_HEIGHT) {
            tag.y = other->y + way * (TAG_HEIGHT + 1);
            i = -1;
        }
    }
    return tag;
}

static void draw_racers(Canvas *canvas, const Viewer *viewer, const Pane *pane, PanelBox clear) {
    PanelBox tags[MOST_PLAYERS];
    int count = 0;
    for (int lane = pane->count - 1; lane >= 0; lane--) {
        const TrialPlayer *player = &viewer->players[pane->first + lane];

        Vec3 head = camera_project(&pane->camera, player_top(player));
        if (head.z <= 0 || !rectangle_holds(pane->camera.area, head.x, head.y)) continue;
        double x = head.x / canvas->scale, y = head.y / canvas->scale;
        TextStyle type = name_type(viewer, player, clear.width);
        const char *name = viewer_name_of(viewer, player);
        double width = tag_width(canvas, type, name, true);
        PanelBox tag = {clamp(x - width / 2, clear.x, clear.x + clear.width - width),
                        fmax(y - STALK - TAG_HEIGHT, clear.y), width, TAG_HEIGHT};
        PanelBox lifted = clear_of(tag, tags, count, -1);
        tag = lifted.y >= clear.y ? lifted : clear_of(tag, tags, count, 1);
        tags[count++] = tag;

        Colour colour = palette_subject(lane);
        PanelBox stalk = {x - 0.75, tag.y + TAG_HEIGHT, 1.5, y - tag.y - TAG_HEIGHT};
        canvas_claim(canvas, stalk);
        cairo_set_operator(canvas->pen, CAIRO_OPERATOR_DEST_OVER);
        canvas_fill_box(canvas, stalk, 0, colour);
        cairo_set_operator(canvas->pen, CAIRO_OPERATOR_OVER);
        labels_draw_tag(canvas, tag.x + width / 2, tag.y + TAG_HEIGHT / 2.0, type, name, &colour);
    }
}

static void draw_caption(Canvas *canvas, const Viewer *viewer, const Pane *pane, PanelBox clear) {
    const TrialPlayer *player = &viewer->players[pane->first];
    PanelBox box = canvas_box_of(canvas, pane->camera.area);
    double bottom = fmin(box.y + box.height - MARGIN / 2.0, clear.y + clear.height);
    labels_draw_tag(canvas, box.x + box.width / 2, bottom - TAG_HEIGHT / 2.0,
                    name_type(viewer, player, box.width), viewer_name_of(viewer, player), NULL);
}

void labels_draw_names(Canvas *canvas, const Viewer *viewer, PanelBox clear) {
    for (int i = 0; i < viewer->pane_count; i++) {
        const Pane *pane = &viewer->panes[i];
        if (pane->count > 1)
            draw_racers(canvas, viewer, pane, clear);
        else if (viewer->pane_count > 1 || viewer->options.panels == PANELS_LABELS)
            draw_caption(canvas, viewer, pane, clear);
    }
}

static void draw_ramp(Canvas *canvas, const char *name, const ColourKey *key, PanelBox clear) {
    ShortText low = short_text("%s  0", name), high = short_text("%.3g %s", key->top, key->unit);
    TextStyle type = {11.5, TEXT_COLOUR, .anchor = 0};
    double width = tag_width(canvas, type, low.text, false) + RAMP_WIDTH + 12 +
                   canvas_measure(canvas, type, high.text);
    PanelBox card = {clear.x + clear.width - width, clear.y, width, TAG_HEIGHT};
    double x = card.x + TAG_PADDING, y = card.y + TAG_HEIGHT / 2.0;
    canvas_card(canvas, card, TAG_HEIGHT);
    x += canvas_text(canvas, x, y, type, low.text) + 6;
    for (int i = 0; i < RAMP_WIDTH; i += 2) {
        double share = (double)i / RAMP_WIDTH;
        canvas_colour(canvas, key->ramp(share));
        cairo_rectangle(canvas->pen, x + i, y - 4, 3, 8);
        cairo_fill(canvas->pen);
    }
    canvas_text(canvas, x + RAMP_WIDTH + 6, y, type, high.text);
}

static void draw_keys(Canvas *canvas, const ColourKey *key, PanelBox clear) {
    TextStyle type = {11.5, TEXT_COLOUR, .anchor = 1, .limit = WIDEST_TAG};
    double x = clear.x + clear.width;
    for (int i = key->count - 1; i >= 0; i--) {
        labels_draw_tag(canvas, x, clear.y + TAG_HEIGHT / 2.0, type, key->names[i],
                        &key->colours[i]);
        x -= tag_width(canvas, type, key->names[i], true) + 4;
    }
}

bool labels_draw_legend(Canvas *canvas, const Viewer *viewer, PanelBox clear) {
    const TrialPlayer *selected = viewer_selected(viewer);
    Colouring colouring = viewer_colouring(viewer, selected);
    ColourKey key = colouring_key(selected, colouring);
    if (key.ramp) draw_ramp(canvas, COLOURING_NAMES[colouring], &key, clear);
    draw_keys(canvas, &key, clear);
    return key.ramp || key.count;
}
