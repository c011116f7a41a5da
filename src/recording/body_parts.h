/* Pose trackers follow several parts of each body. This makes one position of them. */
#pragma once

#include "recording/format.h"

/* Leaves one track for each individual: that of the part which the options name, or of its centre
 * if the file has that, or else the mean of all its parts. The tracks are sorted, and have frames.
 * Appends to `choice` a phrase that says which it was, unless the file has no parts. */
bool body_parts_merge(RawTracks *tracks, Buffer *choice, Error *error);
