/* Experiments: whatever is accepted has settings that read back the same from YAML. */
#include "experiment/experiment.h"
#include "fuzz/fuzz.h"
#include "fuzz/mutate.h"

static void check_round_trip(const json_t *settings) {
    Buffer text = {0};
    document_write_yaml(settings, &text);
    Document again;
    Error error = {0};
    PROMISE(document_from_yaml(buffer_bytes(&text), "again.yaml", &again, &error));
    Buffer second = {0};
    document_write_yaml(again.root, &second);
    PROMISE(bytes_equal(buffer_bytes(&text), buffer_bytes(&second)));
    document_free(&again);
    buffer_free(&text);
    buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Document written;
    Error error = {0};
    if (!verdict(document_from_yaml((Bytes){data, size}, "fuzz.yaml", &written, &error), &error))
        return 0;
    /* Without attachments, no file that the input names is read, and no plugin is loaded. */
    Experiment *experiment = NULL;
    if (verdict(experiment_create(&written, NULL, "fuzz", NULL, &experiment, &error), &error)) {
        check_round_trip(experiment->settings.root);
        experiment_free(experiment);
    }
    document_free(&written);
    return 0;
}

/* Spells out the defaults, so that they too get changed. */
static size_t spell_out(uint8_t *data, size_t size, size_t max_size) {
    Document written;
    Experiment *experiment = NULL;
    Error error = {0};
    if (!document_from_yaml((Bytes){data, size}, "", &written, &error)) return size;
    if (experiment_create(&written, NULL, "fuzz", NULL, &experiment, &error)) {
        Buffer text = {0};
        document_write_yaml(experiment->settings.root, &text);
        size = mutate_finish(buffer_bytes(&text), data, size, max_size);
        buffer_free(&text);
        experiment_free(experiment);
    }
    document_free(&written);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    Random random = random_stream(seed, "fuzz", 0, 0);
    if (random_chance(&random, 0.05)) size = spell_out(data, size, max_size);
    return mutate_document(data, size, max_size, &random);
}
