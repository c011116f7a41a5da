/* Tells apart machines and builds that compute different bits. */
#pragma once

#include <stdint.h>

/* A hash of the maths library's results and of one fixed trial. Takes about 10 ms. */
uint64_t machine_fingerprint(void);
