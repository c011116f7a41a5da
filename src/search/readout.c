#include "search/readout.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

enum { MOST_READOUTS = MAX_MEASURES + SIZE_COUNT + MAX_COORDINATES + 1 };

static int list_readouts(const Task *task, Readout list[MOST_READOUTS]) {
    const GenomeKind *kind = &task->genomes;
    int count = 0;
    for (int i = 0; i < task->measure_count; i++)
        list[count++] =
            (Readout){task->measure_names[i], task_measure_unit(task, i), READOUT_MEASURE, i};
    for (int i = 0; i < SIZE_COUNT && task->size_names[i]; i++)
        list[count++] = (Readout){task->size_names[i], "", READOUT_SIZE, i};
    list[count++] = (Readout){"fitness", task->unit ? task->unit : "", READOUT_FITNESS, 0};
    for (int i = 0; i < kind->value_count; i++) {
        const NamedValue value = kind->value(kind->context, (Bytes){0}, i);
        list[count++] = (Readout){value.name, value.unit, READOUT_TUNED_VALUE, i};
    }
    return count;
}

bool readout_find(const Task *task, const char *name, Readout *readout, Error *error) {
    Readout known[MOST_READOUTS];
    const int count = list_readouts(task, known);
    Suggestion nearest = {.word = name};
    for (int i = 0; i < count; i++) {
        *readout = known[i];
        if (strcmp(known[i].name, name) == 0) return true;
        suggestion_offer(&nearest, known[i].name);
    }
    if (nearest.best)
        return BAD_INPUT(error, "unknown measure \"%s\"; did you mean \"%s\"?", name, nearest.best);
    Buffer names = {0};
    for (int i = 0; i < count; i++) buffer_print(&names, "%s%s", i ? ", " : "", known[i].name);
    error_set(error, ERROR_INPUT, "unknown measure \"%s\"; expected one of %s", name,
              buffer_text(&names));
    buffer_free(&names);
    return false;
}

double readout_of(const Task *task, const Readout *readout, const Individual *individual) {
    const Score *score = &individual->score;
    const int index = readout->index;
    switch (readout->source) {
    case READOUT_MEASURE: return index < score->measure_count ? score->measures[index] : NAN;
    case READOUT_SIZE: return score->sizes[index];
    case READOUT_TUNED_VALUE:
        return task->genomes.value(task->genomes.context, individual->genome, index).value;
    default: return score->fitness;
    }
}
