/* A graph's compact form, which goes to workers and into run files. */
#pragma once

#include "base/buffer.h"
#include "genome/graph.h"

/* Rounds to four decimals. Such a number takes two to four bytes, and any other nine. */
double graph_round(double value);

void graph_encode(const Graph *graph, Buffer *out);

/* False unless the bytes are a whole graph with every value in range. */
bool graph_decode(Bytes bytes, Graph *graph);
