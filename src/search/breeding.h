/* Making a generation's offspring from the survivors. */
#pragma once

#include "search/method.h"

typedef struct {
    const Ranking *survivors;
    Prospect *prospects;
    double *cumulative; /* of the weights; NULL when every birth is random */
} Breeder;

Breeder breeder_open(const Method *method, const Ranking *survivors);
void breeder_close(Breeder *breeder);

/* Fills in the child's genome, parents, origin and early-stop threshold. Gives a guess at the work
 * of scoring it. */
double breeder_make_child(const Breeder *breeder, Random *random, Candidate *child);
