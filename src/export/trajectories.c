/* A crowd's trial in the Jülich text format, which PedPy and JuPedSim read. */
#include "export/replay.h"

typedef struct {
    FILE *out;
    int stride, frame;
} TrajectoryWriter;

/* By the format's custom, z is the height of a person's head; here above the ground, so it tells
 * storeys apart. */
static bool write_frame(void *context, const Stage *stage, const Frame *frame, Error *error) {
    TrajectoryWriter *writer = context;
    if (stage->medium != MEDIUM_FLOOR && stage->medium != MEDIUM_PLANE)
        return BAD_INPUT(error,
                         "trajectories are for crowds and flat flocks; use .csv for a track");
    if (writer->frame == 0)
        fprintf(writer->out, "# framerate: %.9g fps\n# id frame x/m y/m z/m\n",
                1 / (stage->tick * writer->stride));
    for (int i = 0; i < frame->shape_count; i++) {
        const Shape *shape = &frame->shapes[i];
        fprintf(writer->out, "%d %d %.6f %.6f %.2f\n", shape->id + 1, writer->frame,
                shape->position.x, shape->position.y,
                shape->form == FORM_PERSON ? shape->position.z + shape->size.z : 0);
    }
    writer->frame++;
    return !ferror(writer->out) ||
           FAILURE(error, "cannot write the trajectories; is the disk full?");
}

static bool write_trajectories(const ExportRequest *request, FILE *out, Error *error) {
    TrajectoryWriter writer = {out, request->stride, 0};
    return export_replay(request, request->trial, write_frame, &writer, error);
}

const Exporter trajectories_exporter = {
    .extension = ".txt",
    .what = "trajectories",
    .help = "one case's pedestrians, in the Jülich text format that PedPy reads",
    .is_default = true,
    .source = EXPORT_TRIAL,
    .write = write_trajectories,
};
