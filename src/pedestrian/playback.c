/* A case's recording as a trial, on the same clock as its simulation. */
#include <stdlib.h>

#include "pedestrian/trial.h"

static const double velocity_half_span = 0.2; /* s, as for the measured speed */

typedef struct {
    Trial trial;
    const Site *site;
    double radius;
    int frame;
    Shape *shapes;
} Playback;

static bool step(Trial *trial) {
    Playback *playback = (Playback *)trial;
    if (playback->frame >= playback->site->recording.last_frame) return false;
    playback->frame++;
    return true;
}

static Vec2 velocity_at(const Trajectory *trajectory, int frame, double fps) {
    int half_span = (int)fmax(1, round(velocity_half_span * fps));
    int from = (int)fmax(frame - half_span, trajectory->samples[0].frame);
    int to = (int)fmin(frame + half_span, trajectory->samples[trajectory->count - 1].frame);
    Vec3 moved =
        vec3_sub(trajectory_position(trajectory, to), trajectory_position(trajectory, from));
    return vec2_scale(vec2_of(moved), to > from ? fps / (to - from) : 0);
}

static void observe(Trial *trial, Frame *frame) {
    Playback *playback = (Playback *)trial;
    const Recording *recording = &playback->site->recording;
    int now = playback->frame, count = 0;
    for (int id = 0; id < recording->count; id++) {
        const Trajectory *trajectory = &recording->trajectories[id];
        if (now < trajectory->samples[0].frame ||
            now > trajectory->samples[trajectory->count - 1].frame)
            continue;
        Vec2 velocity = velocity_at(trajectory, now, recording->fps);
        playback->shapes[count++] = person_shape(id, playback->site->recorded_group,
                                                 vec2_of(trajectory_position(trajectory, now)),
                                                 velocity, velocity, playback->radius);
    }
    *frame = (Frame){.time = (now - recording->first_frame) / recording->fps,
                     .shapes = playback->shapes,
                     .shape_count = count};
}

static void close_playback(Trial *trial, Score *outcome) {
    Playback *playback = (Playback *)trial;
    if (outcome) {
        *outcome = (Score){.measure_count = CROWD_MEASURE_COUNT};
        for (int i = 0; i < CROWD_MEASURE_COUNT; i++)
            outcome->measures[i] = playback->site->figures[i];
    }
    free(playback->shapes);
    free(playback);
}

Trial *crowd_playback_open(const Site *site, const CrowdSettings *settings) {
    static const TrialOps ops = {.step = step, .observe = observe, .close = close_playback};
    const Recording *recording = &site->recording;
    Playback *playback = NEW(Playback, 1);
    *playback = (Playback){{&ops, crowd_stage(site, settings)},
                           site,
                           crowd_group(settings, site->recorded_group)->radius.mean,
                           recording->first_frame,
                           NEW(Shape, recording->count)};
    playback->trial.stage.tick = 1 / recording->fps;
    playback->trial.stage.duration =
        (recording->last_frame - recording->first_frame) / recording->fps;
    return &playback->trial;
}
