/* For files that work on one person at a time; it has to come before every other header. GCC would
 * pair x and y in one register, and then stall on loading two values that were stored one by one.
 * That costs a fifth of the speed, and changes no result. */
#pragma once

#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__)
#pragma GCC optimize("no-tree-slp-vectorize", "fp-contract=off")
#endif
