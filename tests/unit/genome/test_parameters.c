/* Parameter vectors stay in bounds and survive their files, whatever is done to them. */
#include "base/memory.h"
#include "genome/parameters.h"
#include "testing.h"

enum { COUNT = 5 };

static const Parameter items[COUNT] = {
    {.path = "g.seek.weight", .low = -3, .high = 30, .untuned = 99},
    {.path = "g.seek.distance.sd", .low = 1000, .high = 1000.01, .untuned = 1000},
    {.path = "g.flee.weight", .low = 1e-3, .high = 1e3, .untuned = 1, .logarithmic = true},
    {.path = "g.flee.distance", .low = 0, .high = 1, .untuned = 0.5},
    {.path = "g.count", .low = 1, .high = 3, .untuned = 2, .whole = true},
};
static const ParameterSpace space = {items, COUNT};

typedef struct {
    double at[COUNT];
} Values;

static Values values_of(const Buffer *genome) {
    Values values;
    require(parameters_decode(&space, buffer_bytes(genome), values.at));
    return values;
}

static Buffer untuned(void) {
    Values values;
    for (int i = 0; i < COUNT; i++) values.at[i] = items[i].untuned;
    Buffer genome = {0};
    parameters_encode(&space, values.at, &genome);
    return genome;
}

static void replace(Buffer *genome, Buffer child) {
    buffer_free(genome);
    *genome = child;
}

static bool read_json(const char *text, Buffer *genome, Error *error) {
    Document file;
    TRY(document_from_json(bytes_of_text(text), "genome.json", &file, error));
    bool ok = parameters_kind(&space).from_json(&space, &file, genome, error);
    document_free(&file);
    return ok;
}

static void assert_survives_json(const Buffer *genome) {
    json_t *json = json_object();
    parameters_kind(&space).to_json(&space, buffer_bytes(genome), json);
    Buffer text = {0}, again = {0};
    document_write_json(json, &text);
    assert_ok(read_json(buffer_text(&text), &again, &error));
    assert_true(bytes_equal(buffer_bytes(genome), buffer_bytes(&again)));
    json_decref(json);
    buffer_free(&text);
    buffer_free(&again);
}

TEST(any_chain_of_variation_stays_in_bounds_and_survives_json) {
    GenomeKind kind = parameters_kind(&space);
    Random random = random_stream(1, "chain", 0, 0);
    Buffer pool[2] = {untuned(), untuned()};
    int counts_seen = 0;
    for (int turn = 0; turn < 1000; turn++) {
        Bytes a = buffer_bytes(&pool[turn % 2]), b = buffer_bytes(&pool[1 - turn % 2]);
        Buffer child = {0};
        switch (random_below(&random, 4)) {
        case 0: kind.mutate(&space, &random, a, &child); break;
        case 1: kind.cross(&space, &random, a, b, &child); break;
        case 2: kind.graft(&space, &random, a, b, &child); break;
        default: kind.refine(&space, &random, a, b, &child); break;
        }
        Values values = values_of(&child);
        for (int i = 0; i < COUNT; i++)
            require(values.at[i] >= items[i].low && values.at[i] <= items[i].high);
        require(values.at[4] == round(values.at[4]));
        counts_seen |= 1 << (int)values.at[4];
        assert_survives_json(&child);
        replace(&pool[turn % 2], child);
    }
    assert_int_equal(counts_seen, 2 | 4 | 8);
    for (int i = 0; i < 2; i++) buffer_free(&pool[i]);
}

TEST(random_genomes_are_even_on_their_scale_and_about_one_apart) {
    GenomeKind kind = parameters_kind(&space);
    Random random = random_stream(2, "even", 0, 0);
    Buffer last = untuned();
    double below_one = 0, distance = 0;
    for (int turn = 0; turn < 1000; turn++) {
        Buffer child = {0};
        kind.random(&space, &random, &child);
        below_one += values_of(&child).at[2] < 1;
        distance += kind.distance(&space, buffer_bytes(&last), buffer_bytes(&child));
        replace(&last, child);
    }
    assert_near(below_one / 1000, 0.5, 0.05);
    assert_near(distance / 1000, 1, 0.15);
    assert_near(kind.distance(&space, buffer_bytes(&last), buffer_bytes(&last)), 0, 0);
    buffer_free(&last);
}

TEST(a_graft_moves_one_whole_behaviour) {
    Buffer a = {0}, b = {0};
    parameters_encode(&space, (double[]){0, 1000, 1, 0, 1}, &a);
    parameters_encode(&space, (double[]){5, 1000.01, 2, 1, 3}, &b);
    Random random = random_stream(3, "graft", 0, 0);
    for (int round = 0; round < 40; round++) {
        Buffer child = {0};
        parameters_kind(&space).graft(&space, &random, buffer_bytes(&a), buffer_bytes(&b), &child);
        int taken = 0;
        for (int i = 0; i < COUNT; i++)
            taken |= (values_of(&child).at[i] == values_of(&b).at[i]) << i;
        assert_true(taken == (1 | 2) || taken == (4 | 8) || taken == 16);
        buffer_free(&child);
    }
    buffer_free(&a);
    buffer_free(&b);
}

TEST(twins_do_not_breed_a_copy_of_themselves) {
    GenomeKind kind = parameters_kind(&space);
    Random random = random_stream(5, "twins", 0, 0);
    Buffer twin = {0};
    parameters_encode(&space, (double[]){9, 1000.005, 1, 0.5, 2}, &twin);
    for (int turn = 0; turn < 40; turn++) {
        Buffer child = {0};
        (turn % 2 ? kind.cross : kind.graft)(&space, &random, buffer_bytes(&twin),
                                             buffer_bytes(&twin), &child);
        assert_false(bytes_equal(buffer_bytes(&twin), buffer_bytes(&child)));
        buffer_free(&child);
    }
    buffer_free(&twin);
}

static double miss_of(const Buffer *genome) {
    Values values = values_of(genome);
    return hypot(parameter_position(&items[0], values.at[0]) - 0.3, values.at[3] - 0.7);
}

TEST(selection_shrinks_the_mutation_step_near_an_optimum) {
    GenomeKind kind = parameters_kind(&space);
    Random random = random_stream(4, "adapt", 0, 0);
    Buffer parent = untuned();
    for (int generation = 0; generation < 60; generation++) {
        Buffer best = {0};
        for (int birth = 0; birth < 10; birth++) {
            Buffer child = {0};
            kind.mutate(&space, &random, buffer_bytes(&parent), &child);
            if (!best.size || miss_of(&child) < miss_of(&best))
                replace(&best, child);
            else
                buffer_free(&child);
        }
        replace(&parent, best);
    }
    json_t *json = json_object();
    kind.to_json(&space, buffer_bytes(&parent), json);
    assert_true(json_real_value(json_object_get(json, "mutation_step")) < 0.05);
    assert_near(miss_of(&parent), 0, 0.01);
    json_decref(json);
    buffer_free(&parent);
}

TEST(a_change_is_told_by_its_largest_parts) {
    Buffer a = untuned(), b = {0}, text = {0};
    assert_ok(read_json("{\"values\": {\"g.count\": 3, \"g.flee.distance\": 0.6}}", &b, &error));
    parameters_kind(&space).describe_change(&space, buffer_bytes(&a), buffer_bytes(&b), &text);
    assert_string_equal(buffer_text(&text), "g.count 2 to 3, flee.distance 0.5 to 0.6");
    buffer_free(&a);
    buffer_free(&b);
    buffer_free(&text);
}

TEST(damaged_genomes_are_refused) {
    Buffer genome = untuned();
    for (size_t size = 0; size < genome.size; size++)
        assert_refused(parameters_kind(&space).check(&space, (Bytes){genome.data, size}, &error),
                       "5 values");
    assert_refused(read_json("{\"values\": [1]}", &genome, &error), "must map");
    assert_refused(read_json("{\"values\": {\"g.cont\": 1}}", &genome, &error), "mean \"g.count\"");
    assert_refused(read_json("{\"values\": {\"g.count\": 1.5}}", &genome, &error), "whole number");
    assert_refused(read_json("{\"values\": {}, \"mutation_step\": 9}", &genome, &error), "from");
    buffer_free(&genome);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_chain_of_variation_stays_in_bounds_and_survives_json),
        cmocka_unit_test(random_genomes_are_even_on_their_scale_and_about_one_apart),
        cmocka_unit_test(a_graft_moves_one_whole_behaviour),
        cmocka_unit_test(twins_do_not_breed_a_copy_of_themselves),
        cmocka_unit_test(selection_shrinks_the_mutation_step_near_an_optimum),
        cmocka_unit_test(a_change_is_told_by_its_largest_parts),
        cmocka_unit_test(damaged_genomes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
