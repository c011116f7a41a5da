#include "export/genome_columns.h"

#include "creature/creature.h"
#include "display/extent.h"
#include "genome/parameters.h"

typedef struct {
    double nodes;    /* of the genome, that grew into parts */
    double freedoms; /* of all the joints */
    double tips;     /* parts that carry no other */
    double depth;    /* joints between the root and the farthest part */
    Vec3 size;       /* m, at rest, along the root's axes */
} BodyTraits;

static Vec3 size_at_rest(const Body *body) {
    Vec3 low = {0}, high = {0};
    for (const Part *part = body->parts; part < body->parts + body->part_count; part++) {
        const Vec3 half = vec3_scale(part->size, 0.5);
        for (int corner = 0; corner < 8; corner++) {
            const Vec3 offset = box_corner(vec3_scale(half, -1), half, corner);
            const Vec3 point = vec3_add(part->position, quat_rotate(part->rotation, offset));
            low = vec3_least(low, point);
            high = vec3_most(high, point);
        }
    }
    return vec3_sub(high, low);
}

static BodyTraits traits_of(const Body *body) {
    BodyTraits traits = {
        .freedoms = body->freedom_count, .tips = body->part_count, .size = size_at_rest(body)};
    bool has_grown[MAX_NODES] = {0}, carries[MAX_PARTS] = {0};
    int depths[MAX_PARTS] = {0};
    for (int p = 0; p < body->part_count; p++) {
        const Part *part = &body->parts[p];
        traits.nodes += !has_grown[part->node];
        has_grown[part->node] = true;
        if (p == 0) continue;
        traits.tips -= !carries[part->parent];
        carries[part->parent] = true;
        depths[p] = depths[part->parent] + 1;
        traits.depth = fmax(traits.depth, depths[p]);
    }
    return traits;
}

static void add_body(const CreatureModel *model, Bytes genome, json_t *columns) {
    BodyTraits traits = {NAN, NAN, NAN, NAN, {NAN, NAN, NAN}};
    if (genome.data) {
        Creature creature;
        const Status status = creature_grow(model, genome, 0, &creature);
        if (status != STATUS_TOO_MANY_PARTS && creature.body.part_count)
            traits = traits_of(&creature.body);
        creature_free(&creature);
    }
    const struct {
        const char *name;
        double value;
    } all[] = {{"body.nodes", traits.nodes},   {"body.freedoms", traits.freedoms},
               {"body.tips", traits.tips},     {"body.depth", traits.depth},
               {"body.length", traits.size.x}, {"body.width", traits.size.y},
               {"body.height", traits.size.z}};
    for (int i = 0; i < COUNT_OF(all); i++)
        json_object_set_new(columns, all[i].name, json_number_or_null(all[i].value));
}

void genome_columns(const Task *task, Bytes genome, json_t *columns) {
    const GenomeKind *kind = &task->genomes;
    if (genome.data && !kind->check(kind->context, genome, &(Error){0})) genome = (Bytes){0};
    if (task_offers(task, OFFERS_BODY)) {
        add_body(creature_model(task), genome, columns);
        return;
    }
    const ParameterSpace *space = parameters_space(kind);
    double values[MAX_PARAMETERS];
    const bool known = space && genome.data && parameters_decode(space, genome, values);
    for (int i = 0; space && i < space->count; i++)
        json_object_set_new(columns, space->items[i].path,
                            json_number_or_null(known ? values[i] : NAN));
}
