#include "export/escape.h"
#include "testing.h"

static void assert_escapes(void (*escape)(FILE *, const char *), const char *text,
                           const char *expected) {
    char written[128] = "";
    FILE *out = fmemopen(written, sizeof written, "w");
    require(out);
    escape(out, text);
    fclose(out);
    assert_string_equal(written, expected);
}

TEST(csv_fields_stay_one_field_and_never_become_formulas) {
    assert_escapes(escape_csv, "speed", "speed");
    assert_escapes(escape_csv, "a,\"b\"\nc", "\"a,\"\"b\"\"\nc\"");
    assert_escapes(escape_csv, "=1+1", "\"'=1+1\"");
}

TEST(xml_text_opens_no_tag_and_ends_no_attribute) {
    assert_escapes(escape_xml, "</script><b a=\"&\">\x01",
                   "&lt;/script&gt;&lt;b a=&quot;&amp;&quot;&gt; ");
}

TEST(dot_text_ends_no_label_and_expands_nothing) {
    assert_escapes(escape_dot, "a\"]; \\N &lt;\nb", "a\\\"]; \\\\N &amp;lt;\\nb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(csv_fields_stay_one_field_and_never_become_formulas),
        cmocka_unit_test(xml_text_opens_no_tag_and_ends_no_attribute),
        cmocka_unit_test(dot_text_ends_no_label_and_expands_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
