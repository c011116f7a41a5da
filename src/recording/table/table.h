/* Recordings that are tables of text: CSV in all its forms, Jülich text, and what trackers and
 * simulators write. */
#pragma once

#include "recording/format.h"

bool table_read(Bytes file, RawTracks *tracks, Error *error);
