#include "puppet.h"

#include "testing.h"
#include "viewer/model/extent.h"

typedef struct {
    Trial trial;
    Puppet *puppet;
    int tick, last_tick;
    Shape *shapes;
    Frame frame;
} PuppetTrial;

Shape puppet_shape(const Puppet *puppet, int index, double time) {
    double size = puppet->size, phase = 2 * M_PI * time - 0.9 * index;
    Shape shape = {.id = index, .group = (int16_t)(index % 4), .velocity = puppet->velocity};
    shape.form = medium_has_creatures(puppet->medium) ? FORM_BOX
                 : puppet->medium == MEDIUM_FLOOR     ? FORM_PERSON
                                                      : FORM_BOID;
    shape.size = vec3(size, 0.6 * size, 0.4 * size);
    Vec3 place = {-0.9 * size * index, 0.3 * size * sin(phase), size * (0.45 + 0.1 * cos(phase))};
    shape.position = vec3_add_scaled(place, puppet->velocity, time);
    shape.rotation = quat_about(vec3_unit(vec3(0.4, 0.2, 1)), -0.35 * cos(phase));
    return shape;
}

static bool step(Trial *trial) {
    PuppetTrial *self = (PuppetTrial *)trial;
    if (self->tick == self->last_tick) return false;
    self->tick++;
    self->puppet->steps++;
    return true;
}

static void observe(Trial *trial, Frame *frame) {
    PuppetTrial *self = (PuppetTrial *)trial;
    *frame = self->frame;
    frame->time = self->tick * PUPPET_TICK;
    for (int i = 0; i < frame->shape_count; i++)
        self->shapes[i] = puppet_shape(self->puppet, i, frame->time);
}

static void place_marker(Trial *trial, const Vec3 *position) {
    PuppetTrial *self = (PuppetTrial *)trial;
    self->frame.has_marker = position != NULL;
    if (position) self->frame.marker = *position;
}

static void close_trial(Trial *trial, Score *outcome __attribute__((unused))) {
    free(((PuppetTrial *)trial)->shapes);
    free(trial);
}

static bool open_trial(const Task *task, const TrialRequest *request, Trial **trial,
                       Error *error __attribute__((unused))) {
    static const TrialOps OPS = {step, observe, place_marker, close_trial};
    Puppet *puppet = task->model;
    puppet->opened++;
    double duration = puppet->duration > 0 ? puppet->duration : 4;
    double end = puppet->ends_at > 0 ? puppet->ends_at : duration;
    PuppetTrial *self = NEW(PuppetTrial, 1);
    self->trial = (Trial){&OPS,
                          {.medium = puppet->medium,
                           .tick = PUPPET_TICK,
                           .duration = duration,
                           .scenery = puppet->scenery,
                           .scenery_count = puppet->scenery_count}};
    self->puppet = puppet;
    self->last_tick = request->endless ? -1 : (int)round(end / PUPPET_TICK);
    self->shapes = NEW(Shape, puppet->count + 1);
    self->frame = (Frame){.shapes = self->shapes, .shape_count = puppet->count};
    *trial = &self->trial;
    return true;
}

Subject puppet_subject(Puppet *puppet) {
    static const TaskType TYPE = {.name = "puppet", .open = open_trial};
    static char label[] = "puppet";
    puppet->experiment.task = (Task){.type = &TYPE,
                                     .model = puppet,
                                     .unit = "",
                                     .trial_count = 1,
                                     .takes_marker = puppet->takes_marker};
    if (!medium_has_creatures(puppet->medium)) puppet->experiment.task.untuned = bytes_of_text("0");
    return (Subject){.experiment = &puppet->experiment, .label = label};
}

void puppet_show_go(Show *show, double time, Rectangle area) {
    show->playback.time = time;
    assert_ok(show_seek(show, INFINITY, &error));
    show_lay_out(show, (Viewfinder){.area = area});
}

Show *puppet_show(Puppet *puppets, int count, double time, Rectangle area) {
    Show *show = NEW(Show, 1);
    show->entry_count = count;
    show->look.colouring = COLOURING_COUNT;
    show->playback.speed = 1;
    for (int i = 0; i < count; i++) show->entries[i].subject = puppet_subject(&puppets[i]);
    assert_ok(show_cast(show, (Casting){0}, &error));
    puppet_show_go(show, time, area);
    return show;
}

void puppet_show_free(Show *show) {
    for (int i = 0; i < show->entry_count; i++) show->entries[i].subject = (Subject){0};
    show_free(show);
    free(show);
}
