/* The colour of each genome node or group of agents, in every picture and export. */
#pragma once

#include "base/vector.h"

enum { PALETTE_SIZE = 12 };

/* sRGB, as 0xRRGGBB. The colours repeat. */
unsigned palette_hex(int group);

/* Red, green and blue, from 0 to 1. */
Vec3 palette_channels(unsigned hex);
