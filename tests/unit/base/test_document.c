/* Reading and writing YAML and JSON: values, line numbers, encodings and limits. */
#include "testing.h"

#include "base/document.h"
#include "base/random.h"

static bool yaml_is_read(const char *text, Error *error) {
    Document document;
    bool read = document_from_yaml(bytes_of_text(text), "x.yaml", &document, error);
    document_free(&document);
    return read;
}

static void assert_reads_as(Bytes yaml, const char *json) {
    Document document;
    assert_ok(document_from_yaml(yaml, "x.yaml", &document, &error));
    json_t *expected = json_loads(json, 0, NULL);
    assert_true(json_equal(document.root, expected));
    json_decref(expected);
    document_free(&document);
}

TEST(scalars_get_their_types) {
    assert_reads_as(bytes_of_text("[1, 1.5, 2e3, True, ~, '7', 1x, .nan, 1e999]"),
                    "[1, 1.5, 2000.0, true, null, \"7\", \"1x\", \".nan\", \"1e999\"]");
    assert_reads_as(bytes_of_text("[0x10, -0xfF, 0o17, 0x, box, !!int '3', !!float 1.5, !!str 4]"),
                    "[16, -255, 15, \"0x\", \"box\", 3, 1.5, \"4\"]");
    assert_refused(yaml_is_read("a: !!int 1.5", &error), "x.yaml:1: \"1.5\" is no !!int");
}

TEST(aliases_and_merges_expand) {
    assert_reads_as(bytes_of_text("a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}"),
                    "{\"a\": {\"p\": 1, \"q\": 2}, \"b\": {\"p\": 1, \"q\": 3}}");
    assert_reads_as(bytes_of_text("[&a {p: 1}, &b {p: 2, q: 2}, {<<: [*a, *b], r: 3}]"),
                    "[{\"p\": 1}, {\"p\": 2, \"q\": 2}, {\"p\": 1, \"q\": 2, \"r\": 3}]");
    assert_refused(yaml_is_read("<<: [1]", &error), "takes a map");
}

TEST(every_encoding_reads_alike) {
    const char *expected = "{\"a\": \"\xc3\xa9\", \"b\": 2}";
    assert_reads_as(bytes_of_text("\xef\xbb\xbf"
                                  "a: \xc3\xa9\r\n\r\nb: 2\r\n"),
                    expected);
    assert_reads_as(bytes_of_text("a: \xe9\rb: 2\r"), expected);
    const char latin[] = "a: \xe9\r\nb: 2";
    for (int big = 0; big < 2; big++) {
        uint8_t wide[2 * sizeof latin] = {big ? 0xfe : 0xff, big ? 0xff : 0xfe};
        for (size_t i = 0; latin[i]; i++) wide[2 + 2 * i + big] = (uint8_t)latin[i];
        assert_reads_as((Bytes){wide, sizeof wide}, expected);
        assert_reads_as((Bytes){wide + 2, sizeof wide - 2}, expected);
    }
}

TEST(values_know_their_lines) {
    Document yaml, json;
    assert_ok(document_from_yaml(bytes_of_text("a:\n  - 1\n  - b: 2\n"), "x", &yaml, &error));
    assert_string_equal(document_origin(&yaml, "a.1.b"), "x:3");
    assert_string_equal(document_origin(&yaml, "a.0.absent"), "x:2");
    assert_string_equal(document_origin(&yaml, "absent"), "x");
    assert_ok(document_from_json(bytes_of_text("{\"a\": [\"],\\\"\", {},\n[],\n{\"b\":\n2}]}"), "y",
                                 &json, &error));
    assert_string_equal(document_origin(&json, "a.2"), "y:2");
    assert_string_equal(document_origin(&json, "a.3.b"), "y:4");
    document_free(&yaml);
    document_free(&json);
}

TEST(faults_are_named) {
    assert_refused(yaml_is_read("a:\n\tb: 1", &error),
                   "x.yaml:2: this line is indented with a tab");
    assert_refused(yaml_is_read("a: 1\nb: 2\na: 3", &error), "x.yaml:3: \"a\" is given twice");
    assert_refused(yaml_is_read("a: 1\n---\nb: 2", &error), "x.yaml:2: a second document");
    assert_refused(yaml_is_read("a: [1\nb: 2", &error), "not valid YAML");
    assert_refused(yaml_is_read("a: *x", &error), "has no anchor");
    assert_refused(yaml_is_read("a: 1\nb:\xc2\xa0 2\nc: 3", &error), "no-break space");
    Document document;
    static const char *const json_faults[][2] = {
        {" \n", "is empty"}, {"[1,\n]", "no comma after"}, {"{// why\n}", "no comments"}};
    for (int i = 0; i < 3; i++)
        assert_refused(document_from_json(bytes_of_text(json_faults[i][0]), "y", &document, &error),
                       json_faults[i][1]);
    assert_refused(document_from_yaml((Bytes){(const uint8_t *)"ab\0c", 4}, "x", &document, &error),
                   "not a text file");
    assert_refused(document_from_json(bytes_of_text("{\n\"a\" 1}"), "y", &document, &error),
                   "y:2: not valid JSON");
}

TEST(nesting_and_expansion_are_limited) {
    Buffer deep = {0}, bomb = {0};
    Document document;
    for (int i = 0; i < 100000; i++) buffer_print(&deep, "[");
    assert_refused(yaml_is_read(buffer_text(&deep), &error), "nested deeper");
    assert_refused(document_from_json(buffer_bytes(&deep), "y", &document, &error),
                   "nested deeper");
    buffer_print(&bomb, "a0: &a0 [1, 2]\n");
    for (int i = 1; i < 30; i++)
        buffer_print(&bomb, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    assert_refused(yaml_is_read(buffer_text(&bomb), &error), "more than the limit");
    buffer_free(&deep);
    buffer_free(&bomb);
}

TEST(what_is_written_reads_back) {
    json_t *numbers = json_array();
    Random random = random_stream(1, "test", 0, 0);
    for (int i = 0; i < 200; i++)
        json_array_append_new(numbers, json_real(random_normal(&random) * pow(10, i % 20 - 12)));
    json_t *tree =
        json_pack("{s[sssssss] s[{so}] s{} sb}", "texts", "true", "12", "a: b", "", "</x> #",
                  "line\nbreak", "plain", "deep", "a.b c", numbers, "empty", "flag", 1);
    for (int as_json = 0; as_json < 2; as_json++) {
        Buffer text = {0};
        Document back;
        (as_json ? document_write_json : document_write_yaml)(tree, &text);
        assert_ok((as_json ? document_from_json : document_from_yaml)(buffer_bytes(&text), "x",
                                                                      &back, &error));
        assert_true(json_equal(back.root, tree));
        document_free(&back);
        buffer_free(&text);
    }
    json_decref(tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalars_get_their_types),
        cmocka_unit_test(aliases_and_merges_expand),
        cmocka_unit_test(every_encoding_reads_alike),
        cmocka_unit_test(values_know_their_lines),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(nesting_and_expansion_are_limited),
        cmocka_unit_test(what_is_written_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
