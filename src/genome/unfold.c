#include "genome/unfold.h"

#include "base/vector.h"

typedef struct {
    const Graph *graph;
    BodyPlan *plan;
    int occurrences[MAX_NODES]; /* on the path from the root */
} Unfolding;

static bool recursion_has_ended(const Unfolding *unfolding, int node) {
    return unfolding->occurrences[node] >= unfolding->graph->nodes[node].recursive_limit ||
           !(graph_descendants(unfolding->graph, node) >> node & 1);
}

static void unfold(Unfolding *unfolding, PlannedPart part, double scale) {
    BodyPlan *plan = unfolding->plan;
    const Node *node = &unfolding->graph->nodes[part.node];
    if (unfolding->occurrences[part.node] >= node->recursive_limit) return;
    if (plan->count == MAX_PARTS) {
        plan->overflowed = true;
        return;
    }
    for (int axis = 0; axis < 3; axis++)
        part.size[axis] = clamp(node->size[axis] * scale, SHORTEST_EDGE, LONGEST_EDGE);
    int index = plan->count++;
    plan->parts[index] = part;

    unfolding->occurrences[part.node]++;
    for (int i = 0; i < node->connection_count; i++) {
        const Connection *connection = &node->connections[i];
        if (connection->terminal_only && !recursion_has_ended(unfolding, part.node)) continue;
        PlannedPart child = {.node = connection->child, .parent = index, .connection = i};
        child.reflected = connection->reflection != REFLECT_NONE && !connection->twin;
        unfold(unfolding, child, scale * connection->scale);
        child.reflected = true;
        if (connection->reflection != REFLECT_NONE && connection->twin)
            unfold(unfolding, child, scale * connection->scale);
    }
    unfolding->occurrences[part.node]--;
}

void graph_unfold(const Graph *graph, BodyPlan *plan) {
    plan->count = 0;
    plan->overflowed = false;
    unfold(&(Unfolding){.graph = graph, .plan = plan}, (PlannedPart){.parent = -1}, 1);
}

void plan_amputate(BodyPlan *plan, int part) {
    int end = part + 1;
    while (end < plan->count && plan->parts[end].parent >= part) end++;
    int removed = end - part;
    for (int i = end; i < plan->count; i++) {
        plan->parts[i - removed] = plan->parts[i];
        if (plan->parts[i].parent >= end) plan->parts[i - removed].parent -= removed;
    }
    plan->count -= removed;
}
