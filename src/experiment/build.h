/* What this program was built from. */
#pragma once

/* The git commit, with "-dirty" after it if files had changed; "" if the source had no history. */
extern const char build_commit[];
