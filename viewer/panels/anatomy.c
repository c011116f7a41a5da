#include "viewer/panels/anatomy.h"
double anatomy_width(const Canvas *canvas) {
    return canvas->width * 0.3;
}
void anatomy_draw(Anatomy *anatomy, Canvas *canvas, const Subject *subject, const Actor *actor,
                  Rectangle area) {
    (void)anatomy, (void)subject, (void)actor;
    canvas_card(canvas, canvas_box_of(canvas, area), 0);
}
void anatomy_free(Anatomy *anatomy) {
    (void)anatomy;
}
