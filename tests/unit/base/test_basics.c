/* Buffers, random streams, text and output files. */
#include "testing.h"

#include <unistd.h>

#include "base/file.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/text.h"

TEST(a_reader_gives_back_what_was_put_and_notices_a_cut) {
    Buffer buffer = {0};
    buffer_put_integer(&buffer, UINT64_MAX);
    buffer_put_double(&buffer, M_PI);
    buffer_put_bytes(&buffer, bytes_of_text("abc"));
    for (size_t size = 0; size <= buffer.size; size++) {
        Reader reader = {.rest = {buffer.data, size}};
        bool same = reader_integer(&reader) == UINT64_MAX && reader_double(&reader) == M_PI &&
                    bytes_equal(reader_bytes(&reader), bytes_of_text("abc"));
        assert_int_equal(same, size == buffer.size);
        assert_int_equal(reader.failed, size < buffer.size);
    }
    buffer_free(&buffer);
}

TEST(a_stream_depends_on_every_part_of_its_key) {
    Random streams[] = {random_stream(1, "a", 2, 3), random_stream(1, "a", 2, 3),
                        random_stream(9, "a", 2, 3), random_stream(1, "b", 2, 3),
                        random_stream(1, "a", 9, 3), random_stream(1, "a", 2, 9)};
    uint64_t first = random_bits(&streams[0]);
    assert_true(random_bits(&streams[1]) == first);
    for (int i = 2; i < 6; i++) assert_true(random_bits(&streams[i]) != first);
}

TEST(normal_numbers_have_mean_0_and_deviation_1) {
    static double values[20000];
    Random random = random_stream(1, "test", 0, 0);
    for (int i = 0; i < 20000; i++) values[i] = random_normal(&random);
    assert_near(numbers_mean(values, 20000), 0, 0.03);
    assert_near(numbers_deviation(values, 20000), 1, 0.03);
    assert_near(numbers_quantile(values, 20000, 0.975), 1.96, 0.06);
}

TEST(numbers_are_short_and_exact) {
    assert_string_equal(text_of_number(0.1).text, "0.1");
    assert_string_equal(text_of_number(0.1 + 0.2).text, "0.30000000000000004");
}

TEST(a_table_lines_up_words_left_and_numbers_right) {
    Buffer out = {0};
    text_table(&out, "name\tn\tnote\n\xc3\xa9t\xc3\xa9\t12.5\t\nlonger\t3\tx\n");
    assert_string_equal(buffer_text(&out),
                        "name       n  note\n\xc3\xa9t\xc3\xa9     12.5\nlonger     3  x\n");
    buffer_free(&out);
}

TEST(an_abandoned_file_leaves_the_old_one_and_nothing_else) {
    char folder[] = "/tmp/bestiary-XXXXXX", path[64];
    require(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/out.txt", folder);
    assert_ok(file_write(path, bytes_of_text("old"), &error));
    OutputFile output;
    assert_ok(output_open(&output, path, &error));
    fputs("new", output.stream);
    output_abandon(&output);

    Buffer contents = {0};
    assert_ok(file_read(path, 3, &contents, &error));
    assert_string_equal(buffer_text(&contents), "old");
    assert_refused(file_read(path, 2, &contents, &error), "larger than the limit");
    assert_refused(file_write(folder, bytes_of_text("x"), &error), "cannot write");
    buffer_free(&contents);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_gives_back_what_was_put_and_notices_a_cut),
        cmocka_unit_test(a_stream_depends_on_every_part_of_its_key),
        cmocka_unit_test(normal_numbers_have_mean_0_and_deviation_1),
        cmocka_unit_test(numbers_are_short_and_exact),
        cmocka_unit_test(a_table_lines_up_words_left_and_numbers_right),
        cmocka_unit_test(an_abandoned_file_leaves_the_old_one_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
