#include "viewer/panels/labels.h"

#include "viewer/model/extent.h"
#include "viewer/scene/figures.h"

enum { TAG_PADDING = 11, DOT_ROOM = 14, STALK = 20, WIDEST_TAG = 220 };
enum { RAMP_WIDTH = 110, MOST_KEYS = 8 };

static double tag_width(Canvas *canvas, Type type, const char *text, bool has_dot) {
    return canvas_measure(canvas, type, text) + 2 * TAG_PADDING + (has_dot ? DOT_ROOM : 0);
}

void labels_draw_tag(Canvas *canvas, double x, double y, Type type, const char *text,
                     const Colour *dot) {
    double width = tag_width(canvas, type, text, dot);
    Box tag = {x - type.anchor * width, y - TAG_HEIGHT / 2.0, width, TAG_HEIGHT};
    canvas_card(canvas, tag, TAG_HEIGHT);
    if (dot) canvas_fill_circle(canvas, tag.x + TAG_PADDING + 3, y, 4.5, *dot);
    type.anchor = 1;
    canvas_text(canvas, tag.x + width - TAG_PADDING, y, type, text);
}

static Type name_type(const Show *show, const Actor *actor, double room) {
    bool marked =
        show->look.panels == PANELS_ALL && show->entry_count > 1 && actor == show_lead(show);
    return (Type){12.5, marked ? ACCENT_COLOUR : TEXT_COLOUR, .anchor = 0.5,
                  .limit = clamp(room - 4 * TAG_PADDING, TAG_HEIGHT, WIDEST_TAG)};
}

/* Moves a tag up (-1) or down (1) until it covers no other. */
static Box clear_of(Box tag, const Box *others, int count, int way) {
    for (int i = 0; i < count; i++) {
        const Box *other = &others[i];
        if (tag.x < other->x + other->width && other->x < tag.x + tag.width &&
            fabs(tag.y - other->y) < TAG_HEIGHT) {
            tag.y = other->y + way * (TAG_HEIGHT + 1);
            i = -1;
        }
    }
    return tag;
}

static void draw_racers(Canvas *canvas, const Show *show, const Pane *pane, Box clear) {
    Box tags[MOST_ACTORS];
    int count = 0;
    for (int lane = pane->count - 1; lane >= 0; lane--) {
        const Actor *actor = &show->actors[pane->first + lane];

        Vec3 head = camera_project(&pane->camera, actor_crown(actor));
        if (head.z <= 0 || !rectangle_holds(pane->camera.area, head.x, head.y)) continue;
        double x = head.x / canvas->scale, y = head.y / canvas->scale;
        Type type = name_type(show, actor, clear.width);
        const char *name = show_name_of(show, actor);
        double width = tag_width(canvas, type, name, true);
        Box tag = {clamp(x - width / 2, clear.x, clear.x + clear.width - width),
                   fmax(y - STALK - TAG_HEIGHT, clear.y), width, TAG_HEIGHT};
        Box lifted = clear_of(tag, tags, count, -1);
        tag = lifted.y >= clear.y ? lifted : clear_of(tag, tags, count, 1);
        tags[count++] = tag;

        Colour colour = palette_group(lane);
        Box stalk = {x - 0.75, tag.y + TAG_HEIGHT, 1.5, y - tag.y - TAG_HEIGHT};
        canvas_claim(canvas, stalk);
        cairo_set_operator(canvas->pen, CAIRO_OPERATOR_DEST_OVER);
        canvas_fill_box(canvas, stalk, 0, colour);
        cairo_set_operator(canvas->pen, CAIRO_OPERATOR_OVER);
        labels_draw_tag(canvas, tag.x + width / 2, tag.y + TAG_HEIGHT / 2.0, type, name, &colour);
    }
}

static void draw_caption(Canvas *canvas, const Show *show, const Pane *pane, Box clear) {
    const Actor *actor = &show->actors[pane->first];
    Box box = canvas_box_of(canvas, pane->camera.area);
    double bottom = fmin(box.y + box.height - MARGIN / 2.0, clear.y + clear.height);
    labels_draw_tag(canvas, box.x + box.width / 2, bottom - TAG_HEIGHT / 2.0,
                    name_type(show, actor, box.width), show_name_of(show, actor), NULL);
}

void labels_draw_names(Canvas *canvas, const Show *show, Box clear) {
    for (int i = 0; i < show->pane_count; i++) {
        const Pane *pane = &show->panes[i];
        if (pane->count > 1)
            draw_racers(canvas, show, pane, clear);
        else if (show->pane_count > 1 || show->look.panels == PANELS_LABELS)
            draw_caption(canvas, show, pane, clear);
    }
}

static void draw_ramp(Canvas *canvas, const Actor *actor, Colouring colouring, Box clear) {
    bool by_speed = colouring == COLOUR_BY_SPEED;
    const char *unit = by_speed ? "m/s" : medium_has_ground(actor_medium(actor)) ? "/m²" : "/m³";
    Phrase low = phrase("%s  0", COLOURING_NAMES[colouring]);
    Phrase high = phrase("%.3g %s", figures_ramp_top(actor, colouring), unit);
    Type type = {11.5, TEXT_COLOUR, .anchor = 0};
    double width = tag_width(canvas, type, low.text, false) + RAMP_WIDTH + 12 +
                   canvas_measure(canvas, type, high.text);
    Box card = {clear.x + clear.width - width, clear.y, width, TAG_HEIGHT};
    double x = card.x + TAG_PADDING, y = card.y + TAG_HEIGHT / 2.0;
    canvas_card(canvas, card, TAG_HEIGHT);
    x += canvas_text(canvas, x, y, type, low.text) + 6;
    for (int i = 0; i < RAMP_WIDTH; i += 2) {
        double share = (double)i / RAMP_WIDTH;
        canvas_colour(canvas, by_speed ? palette_speed(share) : palette_density(share));
        cairo_rectangle(canvas->pen, x + i, y - 4, 3, 8);
        cairo_fill(canvas->pen);
    }
    canvas_text(canvas, x + RAMP_WIDTH + 6, y, type, high.text);
}

static void draw_keys(Canvas *canvas, const char *const *names, int count, bool of_states,
                      Box clear) {
    Type type = {11.5, TEXT_COLOUR, .anchor = 1, .limit = WIDEST_TAG};
    double x = clear.x + clear.width;
    for (int i = (count < MOST_KEYS ? count : MOST_KEYS) - 1; i >= 0; i--) {
        Colour colour = of_states ? palette_state(i) : palette_agents(i);
        labels_draw_tag(canvas, x, clear.y + TAG_HEIGHT / 2.0, type, names[i], &colour);
        x -= tag_width(canvas, type, names[i], true) + 4;
    }
}

void labels_draw_legend(Canvas *canvas, const Show *show, Box clear) {
    static const char *const STATES[] = {"normal", "touching", "waiting", "panicking", "fallen"};
    const Actor *lead = show_lead(show);
    const Stage *stage = reel_stage(lead->reel);
    Colouring colouring = show_colouring(show, lead);
    if (colouring == COLOUR_BY_SPEED || colouring == COLOUR_BY_DENSITY)
        draw_ramp(canvas, lead, colouring, clear);
    else if (colouring == COLOUR_BY_STATE)
        draw_keys(canvas, STATES, stage->medium == MEDIUM_FLOOR ? COUNT_OF(STATES) : STATE_WAITING,
                  true, clear);
    else if (colouring == COLOUR_BY_GROUP && stage->group_count > 1 &&
             !medium_has_creatures(stage->medium))
        draw_keys(canvas, stage->group_names, stage->group_count, false, clear);
}
