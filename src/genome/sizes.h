/* What the `sizes` of a creature's score count. */
#pragma once

enum { SIZE_PARTS, SIZE_NEURONS };
