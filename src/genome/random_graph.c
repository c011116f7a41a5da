/* A whole graph at random, for generation 0. */
#include "genome/variation.h"

enum { MOST_FIRST_NODES = 4 };

static void connect(const Variation *variation, Graph *graph, int parent, int child) {
    Node *node = &graph->nodes[parent];
    node->connections[node->connection_count++] = random_connection(variation, parent, child);
}

void random_graph(const Variation *variation, Graph *graph) {
    Random *random = variation->random;
    graph->node_count = 0;
    graph->centre.count = 1;
    graph->centre.neurons[0] = (Neuron){.function = NEURON_ABS};
    graph->centre.neurons[0].inputs[0].weight = random_tempo(random);

    int nodes = 1 + random_below(random, MOST_FIRST_NODES);
    for (int n = 0; n < nodes; n++) {
        random_add_node(variation, graph);
        if (n > 0) connect(variation, graph, random_below(random, n), n);
        if (random_chance(random, nodes == 1 ? 1 : 0.25)) connect(variation, graph, n, n);
        if (n > 0 && random_chance(random, 0.05))
            connect(variation, graph, n, random_below(random, n));
    }
    for (int n = 0; n < nodes; n++)
        random_joint(variation, graph, n, random_below(random, JOINT_TYPE_COUNT));
    mutate_circuits(variation, graph, nodes / 2.0);
    if (variation->senses_light) add_steering(variation, graph);
    graph_collect_garbage(graph);
}
