#include "cli/options.h"
#include "testing.h"

static const char *const colours[] = {"red", "green", NULL};
static const Option options[] = {
    OUTPUT_OPTION("FILE", "where", false),
    {.name = "jobs", .letter = 'j', .type = OPTION_INTEGER, .value = "N", .min = -1, .max = 64},
    {.name = "speed", .type = OPTION_REAL, .value = "X", .max = 10},
    {.name = "colour", .type = OPTION_CHOICE, .value = "NAME", .choices = colours},
    {.name = "quiet"},
    {0},
};
static const Usage usage = {.name = "try",
                            .operands = "A [B]",
                            .least = 1,
                            .most = 2,
                            .shared = TAKES_SET | TAKES_JSON,
                            .options = options};

#define WORDS(...)                                    \
    COUNT_OF(((char *[]){__VA_ARGS__})), (char *[]) { \
        __VA_ARGS__                                   \
    }

static bool accepts(int count, char *const *words, Error *error) {
    Arguments arguments;
    bool accepted = arguments_parse(&usage, count, words, &arguments, error);
    arguments_free(&arguments);
    return accepted;
}

TEST(options_and_operands_come_in_any_order_and_form) {
    char *words[] = {"-j3", "a",   "--set",  "x=1",      "--speed=2.5", "--set=y=[1, 2]",
                     "-o",  "out", "--json", "--colour", "green",       "--",
                     "-b"};
    Arguments arguments;
    assert_ok(arguments_parse(&usage, COUNT_OF(words), words, &arguments, &error));
    require(arguments.operand_count == 2 && arguments.overrides.set_count == 2);
    assert_string_equal(arguments.operands[1], "-b");
    assert_string_equal(arguments.overrides.sets[0], "x=1");
    assert_string_equal(arguments.overrides.sets[1], "y=[1, 2]");
    assert_string_equal(arguments.output, "out");
    assert_true(arguments.json);
    assert_int_equal(arguments_integer(&arguments, "jobs", 0), 3);
    assert_near(arguments_real(&arguments, "speed", 0), 2.5, 0);
    assert_int_equal(arguments_choice(&arguments, "colour", 0), 1);
    assert_false(arguments_has(&arguments, "quiet"));
    arguments_free(&arguments);
}

TEST(the_last_value_counts_and_may_be_negative) {
    char *words[] = {"a", "-j", "2", "--jobs", "-1"};
    Arguments arguments;
    assert_ok(arguments_parse(&usage, COUNT_OF(words), words, &arguments, &error));
    assert_true(arguments_integer(&arguments, "jobs", 0) == -1);
    assert_near(arguments_real(&arguments, "speed", 7), 7, 0);
    arguments_free(&arguments);
}

TEST(help_needs_no_operand) {
    assert_ok(accepts(WORDS("--help"), &error));
    assert_ok(accepts(WORDS("-h", "--nonsense"), &error));
}

TEST(a_misspelt_option_gets_a_suggestion) {
    assert_refused(accepts(WORDS("a", "--color=red"), &error), "did you mean \"--colour\"?");
    assert_refused(accepts(WORDS("a", "-output", "x"), &error), "did you mean \"--output\"?");
    assert_refused(accepts(WORDS("a", "-json"), &error), "did you mean \"--json\"?");
    assert_refused(accepts(WORDS("a", "--plugin", "x"), &error), "unknown option \"--plugin\"");
}

TEST(a_bad_value_says_what_was_expected) {
    assert_refused(accepts(WORDS("a", "-j", "65"), &error), "whole number from -1 to 64");
    assert_refused(accepts(WORDS("a", "-j", "1.5"), &error), "not \"1.5\"");
    assert_refused(accepts(WORDS("a", "--speed", "nan"), &error), "number from 0 to 10");
    assert_refused(accepts(WORDS("a", "--colour", "blue"), &error), "one of red, green");
    assert_refused(accepts(WORDS("a", "-o", "--json"), &error), "--output needs a value");
    assert_refused(accepts(WORDS("a", "-o"), &error), "--output needs a value");
    assert_refused(accepts(WORDS("a", "--quiet=no"), &error), "takes no value");
}

TEST(operands_are_counted) {
    assert_refused(accepts(WORDS("--json"), &error), "bestiary try: expected A [B]");
    assert_refused(accepts(WORDS("a", "b", "c"), &error), "unexpected argument \"c\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_and_operands_come_in_any_order_and_form),
        cmocka_unit_test(the_last_value_counts_and_may_be_negative),
        cmocka_unit_test(help_needs_no_operand),
        cmocka_unit_test(a_misspelt_option_gets_a_suggestion),
        cmocka_unit_test(a_bad_value_says_what_was_expected),
        cmocka_unit_test(operands_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
