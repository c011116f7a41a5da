#include "viewer/panels/anatomy.h"

#include <stdlib.h>

#include "genome/graph_binary.h"
#include "viewer/panels/genome_diagram.h"

enum { WIDEST = 400, HEADING = 40 };
static const double WIDTH_SHARE = 0.42, GENOME_SHARE = 0.34;
static const Colour BACKGROUND = RGB(0x111726);

double anatomy_width(const Canvas *canvas) {
    return fmin(WIDEST, WIDTH_SHARE * canvas->width);
}

void anatomy_free(Anatomy *anatomy) {
    buffer_free(&anatomy->genome);
    creature_free(&anatomy->creature);
    cairo_surface_destroy(anatomy->backdrop);
    *anatomy = (Anatomy){0};
}

/* Gives the room below the heading. */
static PanelBox draw_section(Canvas *canvas, PanelBox box, const char *title, const char *note) {
    double x = box.x + PADDING, y = box.y + HEADING * 0.55;
    double used = canvas_text(canvas, x, y, (TextStyle){14, TEXT_COLOUR, .bold = true}, title) + 10;
    canvas_text(canvas, x + used, y + 1,
                (TextStyle){11, DIM_TEXT_COLOUR, .limit = fmax(box.width - 2 * PADDING - used, 1)},
                note);
    return (PanelBox){x, box.y + HEADING, box.width - 2 * PADDING,
                      fmax(box.height - HEADING - PADDING, 1)};
}

static ShortText count_of(int count, const char *thing) {
    return short_text("%d %s%s", count, thing, count == 1 ? "" : "s");
}

static void draw_backdrop(Anatomy *anatomy, Canvas *canvas, PanelBox panel) {
    const Creature *creature = &anatomy->creature;
    PanelBox upper = {panel.x, panel.y, panel.width, GENOME_SHARE * panel.height};
    PanelBox lower = {panel.x, panel.y + upper.height, panel.width, panel.height - upper.height};
    canvas_fill_box(canvas, (PanelBox){panel.x - 1, panel.y, panel.width + 2, panel.height + 1}, 0,
                    BACKGROUND);
    Graph *graph = NEW(Graph, 1);
    if (graph_decode(buffer_bytes(&anatomy->genome), graph)) {
        ShortText note = short_text("%s, grown into %s", count_of(graph->node_count, "node").text,
                                    count_of(creature->body.part_count, "part").text);
        genome_diagram_draw(canvas, graph, &creature->body,
                            draw_section(canvas, upper, "Genome", note.text));
    }
    free(graph);
    ShortText note = short_text("%s; amber is positive, blue negative",
                                count_of(creature->brain.neuron_count, "neuron").text);
    anatomy->brain =
        brain_diagram_lay_out(&anatomy->creature, draw_section(canvas, lower, "Brain", note.text));
    brain_diagram_draw_wiring(canvas, &anatomy->brain);
}

static void prepare(Anatomy *anatomy, const Canvas *canvas, const Subject *subject,
                    Rectangle area) {
    Bytes genome = subject->individual.genome;
    anatomy_free(anatomy);
    anatomy->experiment = subject->experiment;
    anatomy->scale = canvas->scale;
    buffer_append(&anatomy->genome, genome.data, genome.size);
    creature_grow(creature_model(&subject->experiment->task), genome, 0, &anatomy->creature);

    anatomy->backdrop = cairo_image_surface_create(CAIRO_FORMAT_RGB24, area.width, area.height);
    Canvas own = canvas_on(anatomy->backdrop, canvas->scale);
    draw_backdrop(anatomy, &own, (PanelBox){0, 0, own.width, own.height});
    cairo_destroy(own.pen);
}

static bool is_prepared(const Anatomy *anatomy, const Canvas *canvas, const Subject *subject,
                        Rectangle area) {
    return anatomy->experiment == subject->experiment && anatomy->scale == canvas->scale &&
           bytes_equal(buffer_bytes(&anatomy->genome), subject->individual.genome) &&
           cairo_image_surface_get_width(anatomy->backdrop) == area.width &&
           cairo_image_surface_get_height(anatomy->backdrop) == area.height;
}

void anatomy_draw(Anatomy *anatomy, Canvas *canvas, const Subject *subject,
                  const TrialPlayer *player, Rectangle area) {
    if (!is_prepared(anatomy, canvas, subject, area)) prepare(anatomy, canvas, subject, area);
    canvas_claim(canvas, canvas_box_of(canvas, area));
    cairo_save(canvas->pen);
    cairo_identity_matrix(canvas->pen);
    cairo_translate(canvas->pen, area.x, area.y);
    cairo_set_source_surface(canvas->pen, anatomy->backdrop, 0, 0);
    cairo_paint(canvas->pen);
    cairo_scale(canvas->pen, canvas->scale, canvas->scale);
    brain_diagram_draw_activity(canvas, &anatomy->brain, player);
    cairo_restore(canvas->pen);
}
