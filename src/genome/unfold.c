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

static void unfold(Unfolding *unfolding, Bud bud, double scale) {
    BodyPlan *plan = unfolding->plan;
    const Node *node = &unfolding->graph->nodes[bud.node];
    if (unfolding->occurrences[bud.node] >= node->recursive_limit) return;
    if (plan->count == MAX_PARTS) {
        plan->overflowed = true;
        return;
    }
    for (int axis = 0; axis < 3; axis++)
        bud.size[axis] = clamp(node->size[axis] * scale, SHORTEST_EDGE, LONGEST_EDGE);
    int index = plan->count++;
    plan->buds[index] = bud;

    unfolding->occurrences[bud.node]++;
    for (int i = 0; i < node->connection_count; i++) {
        const Connection *connection = &node->connections[i];
        if (connection->terminal_only && !recursion_has_ended(unfolding, bud.node)) continue;
        Bud child = {.node = connection->child, .parent = index, .connection = i};
        child.reflected = connection->reflection != REFLECT_NONE && !connection->twin;
        unfold(unfolding, child, scale * connection->scale);
        child.reflected = true;
        if (connection->reflection != REFLECT_NONE && connection->twin)
            unfold(unfolding, child, scale * connection->scale);
    }
    unfolding->occurrences[bud.node]--;
}

void graph_unfold(const Graph *graph, BodyPlan *plan) {
    plan->count = 0;
    plan->overflowed = false;
    unfold(&(Unfolding){.graph = graph, .plan = plan}, (Bud){.parent = -1}, 1);
}

void plan_amputate(BodyPlan *plan, int bud) {
    int end = bud + 1;
    while (end < plan->count && plan->buds[end].parent >= bud) end++;
    int removed = end - bud;
    for (int i = end; i < plan->count; i++) {
        plan->buds[i - removed] = plan->buds[i];
        if (plan->buds[i].parent >= end) plan->buds[i - removed].parent -= removed;
    }
    plan->count -= removed;
}
