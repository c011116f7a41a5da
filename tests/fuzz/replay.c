/* Stands in for libFuzzer in an ordinary build: gives a target each file that is named. */
#include "base/file.h"
#include "fuzz/fuzz.h"
#include "fuzz/mutate.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is libFuzzer's */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size) {
    (void)data;
    (void)max_size;
    return size;
}

int main(int argc, char **argv) {
    Buffer contents = {0};
    Error error = {0};
    bool ok = argc > 1 || BAD_INPUT(&error, "Usage: %s FILE...", argv[0]);
    for (int i = 1; ok && i < argc; i++) {
        ok = file_read(argv[i], 64 * MEBIBYTE, &contents, &error);
        if (ok) LLVMFuzzerTestOneInput((const uint8_t *)buffer_text(&contents), contents.size);
    }
    if (!ok) fprintf(stderr, "%s\n", error.message);
    buffer_free(&contents);
    return !ok;
}
