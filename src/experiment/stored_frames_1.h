/* Reads the frames of stored tracks of format 1, which the first release wrote. */
#pragma once

#include "base/track_codec.h"

/* Like track_decode. The codec lends its memory only: the precision of this format is fixed. */
void stored_frames_1_decode(TrackCodec *codec, Reader *in, Frame *frame);
