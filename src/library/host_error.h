/* Hands an error over to the host program. */
#pragma once

#include "base/error.h"
#include "bestiary/library.h"

/* `host` may be NULL. */
void host_error_set(BestiaryError *host, const Error *error);
