#include "cli/findings.h"

#include <stdio.h>

#include "cli/print.h"
#include "experiment/group_tests.h"

enum { MOST_SENTENCES = 6 };

static const json_t *of_side(const json_t *pair, const char *key, size_t side) {
    return json_array_get(json_object_get(pair, key), side);
}

static void add_number(Buffer *row, const char *before, const json_t *number, int digits) {
    if (json_is_number(number))
        buffer_print(row, "%s%.*g", before, digits, json_number_value(number));
    else
        buffer_print(row, "%s-", before);
}

static void print_pairs(const json_t *tests, const RunGroups *groups) {
    Buffer rows = {0};
    const double confidence =
        json_number_value(json_object_get(json_array_get(tests, 0), "confidence"));
    buffer_print(&rows, "group\tagainst\tin\tdifference\t%.4g%% interval\teffect size\tp\n",
                 100 * confidence);
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const json_t *pair = json_array_get(tests, i);
        const char *unit = json_string_value(json_object_get(pair, "unit"));
        run_groups_label(groups, (int)json_integer_value(of_side(pair, "groups", 0)), &rows);
        buffer_print(&rows, "\t");
        run_groups_label(groups, (int)json_integer_value(of_side(pair, "groups", 1)), &rows);
        buffer_print(&rows, "\t%s", json_string_value(json_object_get(pair, "measure")));
        add_number(&rows, "\t", json_object_get(pair, "difference"), 3);
        if (unit && *unit) buffer_print(&rows, " %s", unit);
        add_number(&rows, "\t", of_side(pair, "interval", 0), 3);
        if (json_is_number(of_side(pair, "interval", 1)))
            add_number(&rows, " to ", of_side(pair, "interval", 1), 3);
        add_number(&rows, "\t", json_object_get(pair, "effect_size"), 2);
        add_number(&rows, "\t", json_object_get(pair, "p_corrected"), 2);
        buffer_print(&rows, "\n");
    }
    print_table(buffer_text(&rows));
    buffer_free(&rows);
}

static bool has_replicates(const json_t *tests) {
    for (size_t i = 0; i < 2 * json_array_size(tests); i++) {
        const json_t *pair = json_array_get(tests, i / 2);
        if (json_integer_value(of_side(pair, "runs", i % 2)) +
                json_integer_value(of_side(pair, "left_out", i % 2)) >
            1)
            return true;
    }
    return false;
}

/* Of many pairs, only those that differ get a sentence. */
static void print_sentences(const json_t *tests) {
    const size_t count = json_array_size(tests);
    int printed = 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *pair = json_array_get(tests, i);
        const char *sentence = json_string_value(json_object_get(pair, "sentence"));
        if (sentence &&
            (count <= MOST_SENTENCES || json_is_true(json_object_get(pair, "significant"))))
            printed += puts(sentence) >= 0;
    }
    if (!printed) puts("The runs do not show a difference between any two groups.");
}

void print_group_tests(const json_t *tests, const RunGroups *groups) {
    const int count = run_groups_count(groups);
    if (count < 2) return;
    putchar('\n');
    if (count > MOST_TESTED_GROUPS) {
        printf("To test their differences, name the runs of at most %d groups.\n",
               MOST_TESTED_GROUPS);
    } else if (!json_array_size(tests)) {
        puts("Fitness does not compare across tasks or goals. show --measure NAME compares a "
             "measure.");
    } else if (!has_replicates(tests)) {
        puts("One run in each group cannot tell a difference from chance. evolve --replicates N "
             "makes more.");
    } else {
        print_pairs(tests, groups);
        putchar('\n');
        print_sentences(tests);
    }
}
