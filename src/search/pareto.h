/* Dominance between scores that have several objectives. */
#pragma once

#include "base/score.h"

/* Whether `a` is nearer to meeting the targets or, being as near, is at least as good in each of
 * the first `count` objectives and better in one (Deb's constrained domination). */
static inline bool score_dominates(const Score *a, const Score *b, int count) {
    if (a->violation != b->violation) return a->violation < b->violation;
    bool better = false;
    for (int i = 0; i < count; i++) {
        if (a->objectives[i] < b->objectives[i]) return false;
        better |= a->objectives[i] > b->objectives[i];
    }
    return better;
}

/* The niche, under nsga2, of members who meet every target and whom nobody on their island
 * dominates. */
enum { FIRST_FRONT = 1 };
