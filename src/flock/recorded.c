#include "flock/recorded.h"

#include <stdlib.h>

#include "agents/playback.h"

typedef struct {
    int frame, order;
    Vec3 position, move;
} HeadedSample;

static int by_frame(const void *a, const void *b) {
    const HeadedSample *first = a, *second = b;
    return first->frame != second->frame ? (first->frame > second->frame ? 1 : -1)
                                         : first->order - second->order;
}

/* The samples that have a heading, frame by frame. */
static int list_headed(const Recording *recording, int lag, HeadedSample *headed) {
    int count = 0;
    for (int t = 0; t < recording->count; t++) {
        const Trajectory *trajectory = &recording->trajectories[t];
        for (int i = 0; i < trajectory->count; i++) {
            const Sample *now = &trajectory->samples[i];
            if (now->frame > recording->last_frame - lag) break;
            const Sample *later = trajectory_at(trajectory, now->frame + lag);
            if (later)
                headed[count++] = (HeadedSample){now->frame, t, now->position,
                                                 vec3_sub(later->position, now->position)};
        }
    }
    qsort(headed, count, sizeof *headed, by_frame);
    return count;
}

/* Positions count from the first, so that map coordinates lose nothing in single precision. */
static void add_frame(FlockMeter *meter, const HeadedSample *headed, int count, double interval) {
    census_clear(&meter->census, count);
    double extent = 0;
    for (int i = 0; i < count; i++) {
        Vec3 position = vec3_sub(headed[i].position, headed[0].position);
        extent = fmax(extent, vec3_length(position));
        census_add(&meter->census, (CensusAgent){position, vec3_unit(headed[i].move),
                                                 vec3_length(headed[i].move) / interval, 0, true});
    }
    /* Sub-flocks are not wanted here, so the link only sets where the search for neighbours starts.
     */
    flock_meter_add_census(meter, extent > 0 ? extent / count : 1);
}

bool flock_recording_measures(const Recording *recording, int heading_frames,
                              double measures[FLOCK_MEASURE_COUNT], Error *error) {
    int lag = heading_frames > 0          ? heading_frames
              : recording->frame_step > 1 ? recording->frame_step
                                          : 1;
    HeadedSample *headed = NEW(HeadedSample, recording->sample_count + 1);
    int count = list_headed(recording, lag, headed);
    FlockMeter meter = {0};
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && headed[end].frame == headed[first].frame) end++;
        add_frame(&meter, headed + first, end - first, lag / recording->fps);
    }
    flock_meter_read(&meter, NULL, measures);
    measures[FLOCK_COLLISIONS] = measures[FLOCK_SUBFLOCKS] = NAN;
    flock_meter_free(&meter);
    free(headed);
    return count > 0 ||
           BAD_INPUT(error,
                     "nobody is seen in two frames that are %d apart, so there are no headings",
                     lag);
}

bool flock_measure_recording(const Recording *recording, int heading_frames, json_t *out,
                             Error *error) {
    double measures[FLOCK_MEASURE_COUNT];
    TRY(flock_recording_measures(recording, heading_frames, measures, error));
    for (int m = 0; m <= FLOCK_SPREAD; m++)
        json_object_set_new(out, flock_measure_names[m], json_number_or_null(measures[m]));
    return true;
}

Shape boid_shape(int id, int group, Vec3 position, Vec3 heading, Vec3 velocity, double radius) {
    return (Shape){.id = id,
                   .group = (int16_t)group,
                   .form = FORM_BOID,
                   .position = position,
                   .rotation = quat_facing(heading),
                   .size = vec3(2 * radius, 2 * radius, 2 * radius),
                   .velocity = velocity};
}

typedef struct {
    const Recording *recording;
    int lag; /* the frames that a heading spans */
    double radius;
    Vec3 middle;
} RecordedFlock;

/* Near the end of a track, the last whole stretch stands in. */
static Vec3 velocity_at(const RecordedFlock *playback, const Trajectory *trajectory,
                        const Sample *now) {
    int last = trajectory->count - 1, to = (int)(now - trajectory->samples) + playback->lag;
    if (to > last) to = last;
    const Sample *end = &trajectory->samples[to];
    const Sample *start = &trajectory->samples[to > playback->lag ? to - playback->lag : 0];
    if (start == end) return (Vec3){0};
    return vec3_scale(vec3_sub(end->position, start->position),
                      playback->recording->fps / (end->frame - start->frame));
}

static bool recorded_shape(const void *context, int id, int frame, Shape *shape) {
    const RecordedFlock *flock = context;
    const Trajectory *trajectory = &flock->recording->trajectories[id];
    const Sample *now = trajectory_at(trajectory, frame);
    if (!now) return false;
    Vec3 velocity = velocity_at(flock, trajectory, now);
    *shape = boid_shape(id, 0, vec3_sub(now->position, flock->middle), velocity, velocity,
                        flock->radius);
    return true;
}

static void recorded_measures(const void *context, Score *outcome) {
    const RecordedFlock *flock = context;
    Error ignored; /* without headings, the measures are NaN */
    outcome->measure_count = FLOCK_MEASURE_COUNT;
    flock_recording_measures(flock->recording, flock->lag, outcome->measures, &ignored);
}

Trial *flock_play_recording(const Recording *recording, int heading_frames, double radius) {
    static const PlaybackStyle style = {recorded_shape, recorded_measures};
    static const char *const group_names[] = {"recorded"};
    RecordedFlock flock = {recording, heading_frames > 0 ? heading_frames : 1, .radius = radius};
    for (int i = 0; i < recording->sample_count; i++)
        flock.middle = vec3_add_scaled(flock.middle, recording->samples[i].position,
                                       1.0 / recording->sample_count);
    Stage stage = {.medium = recording->dimensions == 3 ? MEDIUM_AIR : MEDIUM_PLANE,
                   .group_names = group_names,
                   .group_count = 1};
    return recording_play(recording, stage, &style, &flock, sizeof flock);
}
