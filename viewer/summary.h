/* What --json prints: the state of the viewer in its last picture. */
#pragma once

#include "viewer/model/viewer.h"

/* The viewer has been laid out. */
json_t *summary_of(const Viewer *viewer);
