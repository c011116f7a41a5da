/* Unfolding a graph into the tree of parts that it describes, without their geometry. */
#pragma once

#include "genome/graph.h"

typedef struct {
    int node;
    int parent;     /* an earlier part; -1 for the root */
    int connection; /* which of the parent node's connections grew it */
    bool reflected; /* by that connection */
    double size[3]; /* scaled, and within the limits on edges */
} PlannedPart;

/* Depth first, so the parts that a part carries follow it. */
typedef struct {
    int count;
    bool overflowed; /* there would be more than MAX_PARTS */
    PlannedPart parts[MAX_PARTS];
} BodyPlan;

void graph_unfold(const Graph *graph, BodyPlan *plan);

/* Takes out a part other than the root, with all that it carries. */
void plan_amputate(BodyPlan *plan, int part);
