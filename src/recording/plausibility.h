/* Checks that what was read moves as people and animals do. Tracks are sorted, and have frames. */
#pragma once

#include "recording/format.h"

/* Trackers write (0, 0) or (-1, -1) where they have lost an individual. Where a track leaps to such
 * a point, or from it, the point is left out, with a warning. */
void plausibility_drop_placeholders(RawTracks *tracks);

/* Warns of single steps that are far too long, as when a tracker swaps two identities, and of
 * tracks that leap about throughout, as when the columns are not what they were taken for. */
void plausibility_warn_of_jumps(RawTracks *tracks);

/* Whoever gives the rate of a file whose frames go in steps may well mean its samples. That gets a
 * warning; or, for people whose tracks would then fall apart, a refusal. */
bool plausibility_check_frame_step(RawTracks *tracks, int step, double fps, Error *error);

/* Warns of people who are too fast for their unit and rate to be right, or on several floors.
 * `metres` is the length of the file's unit. */
void plausibility_warn_of_people(RawTracks *tracks, double metres, double fps);
