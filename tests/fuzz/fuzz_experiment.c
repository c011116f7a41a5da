/* Experiments: whatever is accepted has settings that read back the same from YAML. */
#include "experiment/experiment.h"
#include "fuzz/fuzz.h"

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
