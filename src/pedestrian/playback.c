/* A case's recording as a trial, on the same clock as its simulation. */
#include "agents/playback.h"

#include "pedestrian/trial.h"

static const double velocity_half_span = 0.2; /* s, as for the measured speed */

typedef struct {
    const Site *site;
    double radius;
} RecordedCrowd;

static Vec2 velocity_at(const Trajectory *trajectory, int frame, double fps) {
    int half_span = (int)fmax(1, round(velocity_half_span * fps));
    int from = (int)fmax(frame - half_span, trajectory->samples[0].frame);
    int to = (int)fmin(frame + half_span, trajectory->samples[trajectory->count - 1].frame);
    Vec3 moved =
        vec3_sub(trajectory_position(trajectory, to), trajectory_position(trajectory, from));
    return vec2_scale(vec2_of(moved), to > from ? fps / (to - from) : 0);
}

static bool recorded_shape(const void *context, int id, int frame, Shape *shape) {
    const RecordedCrowd *crowd = context;
    const Recording *recording = &crowd->site->recording;
    const Trajectory *trajectory = &recording->trajectories[id];
    if (frame < trajectory->samples[0].frame ||
        frame > trajectory->samples[trajectory->count - 1].frame)
        return false;
    Vec2 velocity = velocity_at(trajectory, frame, recording->fps);
    Vec3 feet = trajectory_position(trajectory, frame);
    feet.z = crowd->site->building.levels[crowd->site->gauges[0].level].height;
    *shape = person_shape(id, crowd->site->recorded_group, feet, velocity, velocity, crowd->radius);
    return true;
}

static void recorded_measures(const void *context, Score *outcome) {
    const RecordedCrowd *crowd = context;
    *outcome = (Score){.measure_count = crowd->site->measures->count};
    for (int i = 0; i < outcome->measure_count; i++) outcome->measures[i] = crowd->site->figures[i];
}

Trial *crowd_playback_open(const Site *site, const CrowdSettings *settings) {
    static const PlaybackStyle style = {recorded_shape, recorded_measures};
    RecordedCrowd crowd = {site, crowd_group(settings, site->recorded_group)->radius.mean};
    return recording_play(&site->recording, crowd_stage(site, settings), &style, &crowd,
                          sizeof crowd);
}
