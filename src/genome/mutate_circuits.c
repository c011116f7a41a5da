/* Mutating the circuits. Most new neurons are spliced into a working input so as to change it a
 * little, which is how a gait comes to be steered without being lost. */
#include "genome/genes.h"
#include "genome/graph_binary.h"
#include "genome/variation.h"

#define WEIGHT_SHARE 0.5   /* of the expected changes; the rest change the wiring */
#define EFFECTOR_SHARE 0.4 /* of the changes of wiring: those close to a muscle matter most */

typedef struct {
    int owner;
    Input *input;
} InputSite;

/* Any live input, with equal chances. */
static InputSite pick_site(Random *random, Graph *graph, bool effectors_only) {
    Liveness liveness = effectors_only ? (Liveness){{0}} : graph_liveness(graph);
    InputSite site = {0};
    int seen = 0;
    for (int owner = CENTRE; owner < graph->node_count; owner++) {
        Input *inputs[MAX_CIRCUIT_INPUTS];
        int count = graph_list_inputs(graph, owner, &liveness, inputs);
        seen += count;
        if (count && random_below(random, seen) < count)
            site = (InputSite){owner, inputs[random_below(random, count)]};
    }
    return site;
}

static Input faint_signal(const Variation *variation, const Graph *graph, int owner) {
    Input input = random_chance(variation->random, variation->senses_light ? 0.8 : 0.4)
                      ? random_sensor(variation, graph, owner)
                      : random_input(variation, graph, owner);
    input.weight = graph_round(input.weight / 2);
    return input;
}

/* x becomes x + w s. */
static void blend_in(const Variation *variation, Graph *graph, InputSite site) {
    Neuron sum = {NEURON_SUM, {*site.input, faint_signal(variation, graph, site.owner)}};
    circuit_insert(graph, site.owner, &sum, site.input);
}

/* x becomes x (1 + w s). */
static void modulate(const Variation *variation, Graph *graph, InputSite site) {
    Neuron product = {NEURON_PRODUCT, {*site.input, {.weight = 1}}};
    if (!circuit_insert(graph, site.owner, &product, site.input)) return;
    site.input = &graph_edit_circuit(graph, site.owner)->neurons[site.input->index].inputs[1];
    blend_in(variation, graph, site);
}

/* x becomes f(x, ...), or any new neuron. */
static void add_neuron(const Variation *variation, Graph *graph, InputSite site) {
    Neuron neuron = random_neuron(variation, graph, site.owner);
    if (!neuron_oscillates(neuron.function)) neuron.inputs[0] = *site.input;
    circuit_insert(graph, site.owner, &neuron, site.input);
}

/* The neuron of its own circuit that the site reads, or NULL. */
static Neuron *neuron_read_at(Graph *graph, InputSite site) {
    if (site.input->source != FROM_SELF || site.input->kind != SIGNAL_NEURON) return NULL;
    return &graph_edit_circuit(graph, site.owner)->neurons[site.input->index];
}

static void change_function(const Variation *variation, Graph *graph, InputSite site,
                            Neuron *neuron) {
    int had = neuron_arity(neuron->function);
    neuron->function = random_below(variation->random, NEURON_FUNCTION_COUNT);
    for (int i = had; i < neuron_arity(neuron->function); i++)
        neuron->inputs[i] = random_input(variation, graph, site.owner);
}

static int rewire(const Variation *variation, Graph *graph) {
    InputSite site =
        pick_site(variation->random, graph, random_chance(variation->random, EFFECTOR_SHARE));
    if (!site.input) return 0;
    Neuron *read = neuron_read_at(graph, site);
    double mark = random_uniform(variation->random);
    if (mark < 0.25)
        blend_in(variation, graph, site);
    else if (mark < 0.35)
        modulate(variation, graph, site);
    else if (mark < 0.6)
        add_neuron(variation, graph, site);
    else if (mark < 0.72 && read)
        change_function(variation, graph, site, read);
    else if (mark < 0.84 && read)
        *site.input = read->inputs[0]; /* bypasses it */
    else
        *site.input = random_input(variation, graph, site.owner);
    return 1;
}

int mutate_circuits(const Variation *variation, Graph *graph, double rate) {
    Random *random = variation->random;
    GeneList list;
    list.count = 0;
    genes_of_circuits(graph, &list);
    int changes = 0;
    for (int i = 0; i < list.count; i++) {
        if (!random_chance(random, rate * WEIGHT_SHARE / list.count)) continue;
        if (random_chance(random, 0.1))
            gene_set(list.genes[i], -*list.genes[i].value);
        else
            gene_nudge(list.genes[i], random, 1);
        changes++;
    }
    int rewirings = (int)(rate * (1 - WEIGHT_SHARE) + random_uniform(random));
    for (int i = 0; i < rewirings; i++) changes += rewire(variation, graph);
    return changes;
}

static void add_light(Graph *graph, InputSite site, Input light) {
    light.kind = SIGNAL_LIGHT;
    circuit_insert(graph, site.owner, &(Neuron){NEURON_SUM, {*site.input, light}}, site.input);
}

/* All of a node's bending muscles lean its part toward the light, or all away, as in Braitenberg's
 * vehicles. Steering in three dimensions takes both at once. */
static void bend_to_light(Graph *graph, int owner, Input light) {
    Node *node = &graph->nodes[owner];
    double weight = light.weight;
    for (int i = 0; i < joint_freedoms(node->joint); i++) {
        int axis = joint_axis(node->joint, i);
        if (axis == 0) continue;
        light.index = axis == 2 ? 1 : 2;
        light.weight = axis == 2 ? weight : -weight;
        add_light(graph, (InputSite){owner, &node->effectors[i]}, light);
    }
}

bool add_steering(const Variation *variation, Graph *graph) {
    Random *random = variation->random;
    do {
        InputSite site = pick_site(random, graph, true);
        if (!site.input) return false;
        Input light = {.source = random_chance(random, 0.5) ? FROM_SELF : FROM_PARENT};
        light.index = (uint8_t)random_below(random, 3);
        light.weight = random_weight(random);
        if (random_chance(random, 0.5))
            bend_to_light(graph, site.owner, light);
        else
            add_light(graph, site, light);
    } while (random_chance(random, 0.4));
    return true;
}

void mend_inputs(const Variation *variation, Graph *graph) {
    for (int owner = CENTRE; owner < graph->node_count; owner++) {
        Input *inputs[MAX_CIRCUIT_INPUTS];
        for (int i = graph_list_inputs(graph, owner, NULL, inputs); i-- > 0;)
            if (!graph_input_is_valid(graph, owner, inputs[i]))
                *inputs[i] = random_input(variation, graph, owner);
    }
}
