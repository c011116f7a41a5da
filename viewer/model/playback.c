#include "viewer/model/playback.h"

#include "base/vector.h"

static const double REST_AT_END = 0.8; /* s */

void playback_advance(PlaybackClock *playback, double elapsed, double duration) {
    if (playback->paused) return;
    if (playback->time < duration) {
        playback_seek(playback, playback->time + elapsed * playback->speed, duration);
        return;
    }
    playback->rest += elapsed;
    if (playback->rest >= REST_AT_END) playback_seek(playback, 0, duration);
}

void playback_step(PlaybackClock *playback, int ticks, double tick, double duration) {
    playback->paused = true;
    playback_seek(playback, (round(playback->time / tick) + ticks) * tick, duration);
}

void playback_seek(PlaybackClock *playback, double time, double duration) {
    playback->time = clamp(time, 0, duration);
    playback->rest = 0;
}

void playback_scale_speed(PlaybackClock *playback, double factor) {
    playback->speed = clamp(playback->speed * factor, PLAYBACK_SLOWEST, PLAYBACK_FASTEST);
}
