/* A race: creatures in lanes from the start line x = 0, a finish line, and the standings. */
#pragma once

#include "display/player.h"

enum { MOST_RACERS = 16 };

/* Zeroed, there is no race. */
typedef struct {
    int count;
    double finish;                    /* m from the start; 0 if nobody gets anywhere */
    double finish_times[MOST_RACERS]; /* s; infinite until the racer is seen to cross */
    int seen_until[MOST_RACERS];      /* the tick up to which that has been looked for */
} Race;

typedef struct {
    double distance; /* m of its centre of mass along the lane, at the time shown */
    double time;     /* s, at which it finished; infinite if it has not yet */
    int lane;
    bool is_out; /* its trial is over before the race is, as when it became void */
} Standing;

/* Lines the players up, and sets the finish a little short of where the best of them gets. */
void race_start(Race *race, TrialPlayer *players, int count);

/* Looks for finishers in the frames that the players have run since the last call. */
void race_watch(Race *race, const TrialPlayer *players);

/* Fills in a standing for each racer, the leader first: those who have finished by their times,
 * then the others by their distances. */
void race_standings(const Race *race, const TrialPlayer *players, double time, Standing *standings);
