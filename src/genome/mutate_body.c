/* Mutating the graph of parts, in Sims's order: nodes, a new node, connections, their number. */
#include "base/vector.h"
#include "genome/genes.h"
#include "genome/variation.h"

/* How the expected changes are shared out; they add up to 1. */
#define NODE_VALUES 0.3
#define NODE_CHOICES 0.14
#define CONNECTION_VALUES 0.22
#define CONNECTION_CHOICES 0.12
#define NEW_CONNECTIONS 0.14
#define LOST_CONNECTIONS 0.08

static int nudge_some(Random *random, const GeneList *list, double rate) {
    int changes = 0;
    for (int i = 0; i < list->count; i++) {
        if (!random_chance(random, rate / list->count)) continue;
        gene_nudge(list->genes[i], random, 1);
        changes++;
    }
    return changes;
}

static void change_node(const Variation *variation, Graph *graph, int index) {
    Random *random = variation->random;
    Node *node = &graph->nodes[index];
    if (graph_descendants(graph, index) >> index & 1 && random_chance(random, 0.5)) {
        int step = random_chance(random, 0.5) ? 1 : -1;
        node->recursive_limit = (int)clamp(node->recursive_limit + step, 1, MAX_RECURSION);
    } else {
        int other = 1 + random_below(random, JOINT_TYPE_COUNT - 1);
        random_joint(variation, graph, index, (node->joint + other) % JOINT_TYPE_COUNT);
    }
}

static int mutate_nodes(const Variation *variation, Graph *graph, double rate) {
    GeneList list;
    list.count = 0;
    for (int n = 0; n < graph->node_count; n++) genes_of_node(&graph->nodes[n], &list);
    int changes = nudge_some(variation->random, &list, rate * NODE_VALUES);
    for (int n = 0; n < graph->node_count; n++) {
        if (!random_chance(variation->random, rate * NODE_CHOICES / graph->node_count)) continue;
        change_node(variation, graph, n);
        changes++;
    }
    return changes;
}

static void change_connection(Random *random, const Graph *graph, Connection *connection) {
    switch (random_below(random, 5)) {
    case 0: connection->child = random_below(random, graph->node_count); break;
    case 1: connection->face = random_below(random, FACE_COUNT); break;
    case 2: connection->terminal_only = !connection->terminal_only; break;
    case 3: connection->reflection = random_below(random, REFLECT_COUNT); break;
    default:
        connection->twin = !connection->twin;
        connection->reflection = connection->twin ? REFLECT_X + connection->face / 2 : REFLECT_NONE;
        break;
    }
}

static void remove_connection(Graph *graph, int owner, int index) {
    Node *node = &graph->nodes[owner];
    node->connection_count--;
    for (int i = index; i < node->connection_count; i++)
        node->connections[i] = node->connections[i + 1];
    Input *inputs[MAX_CIRCUIT_INPUTS];
    for (int i = graph_list_inputs(graph, owner, NULL, inputs); i-- > 0;) {
        if (inputs[i]->source != FROM_CHILD) continue;
        if (inputs[i]->connection == index) *inputs[i] = (Input){0};
        if (inputs[i]->connection > index) inputs[i]->connection--;
    }
}

static int add_connection(const Variation *variation, Graph *graph, int old_nodes) {
    Random *random = variation->random;
    int parent = random_below(random, old_nodes);
    Node *node = &graph->nodes[parent];
    if (node->connection_count == MAX_CONNECTIONS) return 0;
    bool to_new = graph->node_count > old_nodes && random_chance(random, 0.6);
    int child = to_new ? old_nodes : random_below(random, old_nodes);
    node->connections[node->connection_count++] = random_connection(variation, parent, child);
    return 1;
}

static int mutate_connections(const Variation *variation, Graph *graph, int old_nodes,
                              double rate) {
    Random *random = variation->random;
    GeneList list;
    list.count = 0;
    int total = 0;
    for (int n = 0; n < old_nodes; n++) {
        genes_of_connections(&graph->nodes[n], &list);
        total += graph->nodes[n].connection_count;
    }
    int changes = nudge_some(random, &list, rate * CONNECTION_VALUES);
    for (int n = 0; n < old_nodes; n++) {
        for (int i = graph->nodes[n].connection_count; i-- > 0;) {
            if (random_chance(random, rate * CONNECTION_CHOICES / total)) {
                change_connection(random, graph, &graph->nodes[n].connections[i]);
                changes++;
            } else if (random_chance(random, rate * LOST_CONNECTIONS / total)) {
                remove_connection(graph, n, i);
                changes++;
            }
        }
    }
    if (random_chance(random, rate * NEW_CONNECTIONS))
        changes += add_connection(variation, graph, old_nodes);
    return changes;
}

int mutate_body(const Variation *variation, Graph *graph, double rate) {
    int changes = mutate_nodes(variation, graph, rate);
    int old_nodes = graph->node_count;
    int added = random_add_node(variation, graph); /* it stays only if a connection finds it */
    changes += mutate_connections(variation, graph, old_nodes, rate);
    if (added >= 0 && graph_descendants(graph, 0) >> added & 1)
        random_joint(variation, graph, added, random_below(variation->random, JOINT_TYPE_COUNT));
    mend_inputs(variation, graph);
    graph_collect_garbage(graph);
    return changes;
}
