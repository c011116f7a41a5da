/* Genome files: whatever is accepted is a sound genome, and survives being written and read. */
#include "experiment/genome_file.h"
#include "fuzz/fuzz.h"
#include "fuzz/mutate.h"

static const Overrides no_plugin = {.inspect_only = true};

static void check_round_trip(const Subject *subject) {
    const GenomeKind *kind = &subject->experiment->task.genomes;
    Error error = {0};
    PROMISE(kind->check(kind->context, subject->individual.genome, &error));

    json_t *file = genome_file_json(subject);
    Buffer text = {0};
    document_write_json(file, &text);
    Subject again = {0};
    PROMISE(subject_from_genome(buffer_bytes(&text), "again.json", &no_plugin, &again, &error));
    PROMISE(bytes_equal(subject->individual.genome, again.individual.genome));
    subject_free(&again);
    buffer_free(&text);
    json_decref(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Subject subject = {0};
    Error error = {0};
    if (verdict(subject_from_genome((Bytes){data, size}, "fuzz.json", &no_plugin, &subject, &error),
                &error))
        check_round_trip(&subject);
    subject_free(&subject);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    Random random = random_stream(seed, "fuzz", 0, 0);
    return mutate_document(data, size, max_size, &random);
}
