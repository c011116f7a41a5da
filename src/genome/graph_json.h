/* A graph's readable form: the keys `nodes` and `centre` of a genome file. */
#pragma once

#include "base/document.h"
#include "genome/graph.h"

void graph_to_json(const Graph *graph, json_t *object);
bool graph_from_json(const Document *file, Graph *graph, Error *error);

/* Appends a signal's name as files have it, such as "parent.neuron.2" or "light.x". */
void graph_name_signal(const Input *input, int owner, Buffer *text);
