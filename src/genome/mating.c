/* Crossover and grafting (Sims 1994). The child keeps its first parent's central circuit. */
#include "genome/variation.h"

void cross_graphs(const Variation *variation, Graph *child, const Graph *mate) {
    Random *random = variation->random;
    int shared = child->node_count < mate->node_count ? child->node_count : mate->node_count;
    /* With one node in common, switching after it would give the first parent back. */
    int from = shared > 1 ? 1 + random_below(random, shared - 1) : 0, to = mate->node_count;
    if (random_chance(random, 0.5))
        to = from + 1 + random_below(random, shared - from);
    else
        child->node_count = mate->node_count;
    for (int n = from; n < to; n++) child->nodes[n] = mate->nodes[n];

    for (int n = 0; n < child->node_count; n++) {
        Node *node = &child->nodes[n];
        for (int i = 0; i < node->connection_count; i++)
            if (node->connections[i].child >= child->node_count)
                node->connections[i].child = random_below(random, child->node_count);
    }
    mend_inputs(variation, child);
    graph_collect_garbage(child);
}

/* A connection of the child, made anew if the node that was picked has none. */
static Connection *pick_connection(const Variation *variation, Graph *child) {
    int parent = random_below(variation->random, child->node_count);
    Node *node = &child->nodes[parent];
    if (node->connection_count == 0)
        node->connections[node->connection_count++] =
            random_connection(variation, parent, child->node_count);
    return &node->connections[random_below(variation->random, node->connection_count)];
}

void graft_graphs(const Variation *variation, Graph *child, const Graph *mate) {
    int scion = random_below(variation->random, mate->node_count);
    uint32_t taken = graph_descendants(mate, scion) | 1U << scion;
    if (child->node_count + __builtin_popcount(taken) > MAX_NODES) return;
    Connection *connection = pick_connection(variation, child);

    int numbers[MAX_NODES] = {0}, first = child->node_count;
    for (int n = 0; n < mate->node_count; n++) {
        if (!(taken >> n & 1)) continue;
        numbers[n] = child->node_count++;
        child->nodes[numbers[n]] = mate->nodes[n];
    }
    for (Node *node = &child->nodes[first]; node < child->nodes + child->node_count; node++)
        for (int i = 0; i < node->connection_count; i++)
            node->connections[i].child = numbers[node->connections[i].child];
    connection->child = numbers[scion];
    mend_inputs(variation, child);
    graph_collect_garbage(child);
}
