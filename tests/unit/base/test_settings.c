/* Settings tables: defaults, binding, dotted paths and the messages for bad values. */
#include "testing.h"

#include "base/settings.h"

typedef struct {
    const char *name;
    Distribution speed;
    SettingVector start;
} Group;

typedef struct {
    int count, colour;
    double share;
    bool fast;
} Inner;

typedef struct {
    Inner inner;
    SettingList groups, cases;
} Outer;

static const char *const colours[] = {"red", "green", NULL};
static const Setting inner_rows[] = {
    INTEGER_ROW(Inner, count, "3", "", 1, 9, "how many"),
    CHOICE_ROW(Inner, colour, "red", colours, ""),
    REAL_ROW(Inner, share, NULL, "m", 0, 1, ""),
    BOOLEAN_ROW(Inner, fast, "false", ""),
    {0},
};
static const Setting group_rows[] = {
    TEXT_ROW(Group, name, NULL, ""),
    DISTRIBUTION_ROW(Group, speed, "1.5", "m/s", 0, 2, ""),
    VECTOR_ROW(Group, start, NULL, "m", -5, 5, ""),
    {0},
};
static const Setting group_row = {.type = SETTING_SECTION, .rows = group_rows};
static const Setting rows[] = {
    SECTION_ROW(Outer, inner, inner_rows, ""),
    {"groups", SETTING_MAP, offsetof(Outer, groups), .item = &group_row, .size = sizeof(Group)},
    {"cases", SETTING_LIST, offsetof(Outer, cases), .item = &group_row, .size = sizeof(Group)},
    {0},
};

static bool resolve(const char *yaml, const char *set, Document *document, Error *error) {
    TRY(document_from_yaml(bytes_of_text(yaml), "x.yaml", document, error));
    if ((!set || settings_override(rows, document, set, error)) &&
        settings_resolve(rows, document, error))
        return true;
    document_free(document);
    return false;
}

static Outer bind(const char *yaml, const char *set, Arena *arena) {
    Document document;
    assert_ok(resolve(yaml, set, &document, &error));
    Outer outer = {0};
    settings_bind(rows, document.root, &outer, arena);
    document_free(&document);
    return outer;
}

TEST(defaults_fill_what_is_left_out) {
    Arena arena = {0};
    Outer outer = bind("groups: {a: {speed: {sd: 0.1}, start: [1, 2]}, b: }", NULL, &arena);
    assert_int_equal(outer.inner.count, 3);
    assert_true(isnan(outer.inner.share));
    require(outer.groups.count == 2);
    const Group *groups = outer.groups.items;
    assert_string_equal(outer.groups.names[1], "b");
    assert_near(groups[0].speed.mean, 1.5, 0);
    assert_near(groups[0].speed.sd, 0.1, 0);
    assert_int_equal(groups[0].start.count, 2);
    assert_int_equal(groups[1].start.count, 0);
    arena_free(&arena);
}

TEST(letter_case_and_dotted_keys_do_not_matter) {
    Arena arena = {0};
    Outer outer =
        bind("INNER: {Colour: GREEN, fast: Yes}\ninner.count: 4.0", "Inner.share=.5", &arena);
    assert_int_equal(outer.inner.colour, 1);
    assert_int_equal(outer.inner.count, 4);
    assert_true(outer.inner.fast);
    assert_near(outer.inner.share, 0.5, 0);
    arena_free(&arena);
}

TEST(a_path_reaches_into_lists_and_short_forms) {
    Arena arena = {0};
    Outer outer = bind("cases: [{name: x}, {name: y, speed: 1}]", "cases.y.speed.sd=0.25", &arena);
    require(outer.cases.count == 2);
    const Group *cases = outer.cases.items;
    assert_near(cases[1].speed.mean, 1, 0);
    assert_near(cases[1].speed.sd, 0.25, 0);
    assert_int_equal(bind("cases: {name: x}", "cases.1={name: z}", &arena).cases.count, 2);
    arena_free(&arena);
}

TEST(messages_name_the_line_the_key_and_what_was_expected) {
    static const char *const cases[][3] = {
        {"inner:\n  cuont: 2", NULL,
         "x.yaml:2: unknown setting \"inner.cuont\"; did you mean \"inner.count\"?"},
        {"inner:\ncolour: red", NULL,
         "x.yaml:2: unknown setting \"colour\"; did you mean \"inner.colour\"?"},
        {"inner: {count: 2.5}", NULL,
         "\"inner.count\" must be a whole number from 1 to 9, not 2.5"},
        {"inner: {share: 2}", NULL, "must be a number from 0 to 1 m, not 2"},
        {"inner: {colour: gren}", NULL, "must be red or green, not gren; did you mean \"green\"?"},
        {"inner: 4", NULL, "\"inner\" must be a map of settings"},
        {"inner: {count: 1, COUNT: 2}", NULL, "given twice"},
        {"cases:\n- {}\n- start: [9, 0]", NULL, "x.yaml:3: \"cases.1.start\" must be a list of"},
        {"inner: {count: 2}", "inner.count=0", "--set inner.count: \"inner.count\" must be"},
        {"", "iner.count=1", "did you mean \"inner.count\"?"},
        {"", "inner.count", "expected KEY=VALUE"},
        {"", "cases.4.name=x", "has no item \"4\""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Document document;
        assert_refused(resolve(cases[i][0], cases[i][1], &document, &error), cases[i][2]);
    }
}

TEST(numbers_are_found_for_tuning) {
    Document document;
    SettingNumber number;
    assert_ok(resolve("groups: {birds: {speed: 1}}", NULL, &document, &error));
    assert_ok(settings_number(rows, &document, "groups.birds.speed", &number, &error));
    assert_true(number.value == 1 && number.max == 2 && !number.whole);
    assert_refused(settings_number(rows, &document, "groups.bird.speed", &number, &error),
                   "did you mean \"birds\"?");
    assert_refused(settings_number(rows, &document, "inner.fast", &number, &error), "not a number");
    document_free(&document);
}

TEST(a_distribution_stays_in_its_range) {
    Random random = random_stream(1, "test", 0, 0);
    double least = INFINITY, most = -INFINITY;
    for (int i = 0; i < 5000; i++) {
        double value = distribution_draw(
            &(Distribution){.mean = 1.5, .sd = 0.25, .min = 0, .max = 2}, &random);
        least = fmin(least, value);
        most = fmax(most, value);
    }
    assert_near(least, 0.75, 0);
    assert_near(most, 2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_fill_what_is_left_out),
        cmocka_unit_test(letter_case_and_dotted_keys_do_not_matter),
        cmocka_unit_test(a_path_reaches_into_lists_and_short_forms),
        cmocka_unit_test(messages_name_the_line_the_key_and_what_was_expected),
        cmocka_unit_test(numbers_are_found_for_tuning),
        cmocka_unit_test(a_distribution_stays_in_its_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
