/* What --json prints: the state of the show in its last picture. */
#pragma once

#include "viewer/model/show.h"

/* The show has been laid out. */
json_t *summary_of(const Show *show);
