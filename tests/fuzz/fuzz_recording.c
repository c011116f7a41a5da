/* Recordings, read with and without the user's help: whatever is accepted is finite and in order.
 */
#include <string.h>

#include "base/memory.h"
#include "fuzz/fuzz.h"
#include "recording/recording.h"

static void check_recording(const Recording *recording) {
    PROMISE(recording->count > 0 && recording->fps > 0 && isfinite(recording->fps));
    for (int i = 0; i < recording->count; i++) {
        const Trajectory *trajectory = &recording->trajectories[i];
        PROMISE(trajectory->count > 0);
        for (int k = 0; k < trajectory->count; k++) {
            const Sample *sample = &trajectory->samples[k];
            PROMISE(k == 0 || sample[-1].frame < sample->frame);
            PROMISE(sample->frame >= recording->first_frame &&
                    sample->frame <= recording->last_frame);
            PROMISE(isfinite(vec3_length(sample->position)));
            PROMISE(trajectory_at(trajectory, sample->frame) == sample);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const RecordingOptions choices[] = {
        {0},
        {.unit = UNIT_CM, .fps = 16},
        {.unit = UNIT_PX, .fps = 15, .scale = 0.001, .layout = LAYOUT_WIDE, .dimensions = 2},
        {.unit = UNIT_M, .fps = 10, .columns = "id=2,frame=1,x=3,y=4", .of_people = true},
        {.columns = "time=time,id=id", .point = "head", .lenient = true},
    };
    for (int i = 0; i < COUNT_OF(choices); i++) {
        Recording recording;
        Error error = {0};
        const bool read =
            recording_parse((Bytes){data, size}, "fuzz.csv", &choices[i], &recording, &error);
        if (!read && strstr(error.message, "libhdf5")) break; /* it is optional */
        if (!verdict(read, &error)) continue;
        check_recording(&recording);
        recording_free(&recording);
    }
    return 0;
}
