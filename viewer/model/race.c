#include "viewer/model/race.h"

#include <stdlib.h>

#include "display/extent.h"

static const double FARTHEST_FINISH = 0.9; /* of the best racer's journey */
static const double SHORTEST_RACE = 0.1;   /* m */

/* The greatest length of this series, times a power of ten, that is no longer. */
static double round_down(double length) {
    static const double ROUND[] = {8, 6, 5, 4, 3, 2.5, 2, 1.5};
    double power = pow(10, floor(log10(length)));
    for (int i = 0; i < COUNT_OF(ROUND); i++)
        if (ROUND[i] * power <= length) return ROUND[i] * power;
    return power;
}

static double distance_at(const TrialPlayer *player, int tick) {
    return player_place(player, frame_cache_at(player->cache, tick)->extent.centre).x;
}

void race_start(Race *race, TrialPlayer *players, int count) {
    players_line_up(players, count);
    *race = (Race){.count = count};
    double best = 0;
    for (int i = 0; i < count; i++) {
        best =
            fmax(best, player_place(&players[i], vec3_add(players[i].start, players[i].journey)).x);
        race->finish_times[i] = INFINITY;
    }
    if (FARTHEST_FINISH * best >= SHORTEST_RACE) race->finish = round_down(FARTHEST_FINISH * best);
    race_watch(race, players);
}

void race_watch(Race *race, const TrialPlayer *players) {
    for (int i = 0; i < race->count && race->finish > 0; i++) {
        const TrialPlayer *player = &players[i];
        for (int *tick = &race->seen_until[i];
             isinf(race->finish_times[i]) && *tick < frame_cache_last(player->cache); ++*tick) {
            double from = distance_at(player, *tick), to = distance_at(player, *tick + 1);
            if (to < race->finish) continue;
            double share = clamp((race->finish - from) / (to - from), 0, 1);
            race->finish_times[i] = (*tick + share) * player_stage(player)->tick;
        }
    }
}

static int leader_first(const void *a, const void *b) {
    const Standing *first = a, *second = b;
    if (first->time != second->time) return first->time < second->time ? -1 : 1;
    if (first->distance != second->distance) return first->distance > second->distance ? -1 : 1;
    return first->lane - second->lane;
}

void race_standings(const Race *race, const TrialPlayer *players, double time,
                    Standing *standings) {
    for (int i = 0; i < race->count; i++) {
        const TrialPlayer *player = &players[i];
        double distance = player_place(player, extent_of_frame(&player->frame).centre).x;
        standings[i] = (Standing){
            .lane = i,
            .distance = time > 0 ? distance : 0,
            .time = race->finish_times[i] <= time ? race->finish_times[i] : INFINITY,
            .is_out = time > frame_cache_duration(player->cache) + player_stage(player)->tick};
    }
    qsort(standings, (size_t)race->count, sizeof *standings, leader_first);
}
