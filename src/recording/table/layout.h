/* Tables that do not name their columns: the layout is told from the numbers themselves. */
#pragma once

#include "recording/table/rows.h"

/* Fills in the header's columns: id, frame, x, y and perhaps z; a frame and then each individual's
 * coordinates; or the eight columns of the ETH data. */
bool layout_infer(TableHeader *header, const RawTracks *tracks, TextSpan *cells, Arena *arena,
                  Error *error);

/* For tracks that were read as id, frame, x, y. Some collections put the frame first: this swaps
 * the two where that is certain, and refuses where it is only likely. */
bool layout_check_order(const TableColumns *columns, RawTracks *tracks, Error *error);
