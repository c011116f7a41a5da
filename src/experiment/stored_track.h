/* A trial's motion in a compact form, for machines that cannot compute it again. Lengths are kept
 * to 0.1 mm; speeds and channels to a thousandth. */
#pragma once

#include "base/task.h"

/* Plays the trial to its end, and closes it. False if its track takes more than `limit` bytes. */
bool stored_track_record(Trial *trial, size_t limit, Buffer *track);

/* Copies the track. */
bool stored_track_open(Bytes track, Trial **trial, Error *error);
