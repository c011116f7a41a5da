/* The clock of a recording: its frame rate, and a frame for each observation. */
#pragma once

#include "recording/format.h"

/* Finds the rate from the file and the options, and checks that the two agree, and that times agree
 * with frames. Afterwards each observation has a whole frame, and they are sorted. */
bool timing_number_frames(RawTracks *tracks, double *fps, Error *error);

/* The greatest common divisor of the gaps in all tracks: 10 for frames numbered 0, 10, 20. The
 * tracks are sorted. */
int timing_frame_step(const RawTracks *tracks);
