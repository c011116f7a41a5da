#include "pedestrian/measures.h"

#include <string.h>

MeasureTable crowd_usual_measures(void) {
    static const char *const usual[CROWD_MEASURE_COUNT][2] = {
        {"people", "people"},    {"flow", "1/s"},          {"density", "1/m^2"},
        {"speed", "m/s"},        {"evacuation_time", "s"}, {"travel_time", "s"},
        {"evacuated", "people"}, {"remaining", "people"},  {"collisions", ""},
        {"lanes", ""},           {"falls", "people"},      {"panicked", "people"},
        {"rerouted", "people"}};
    MeasureTable table = {.count = CROWD_MEASURE_COUNT};
    for (int m = 0; m < CROWD_MEASURE_COUNT; m++) {
        table.names[m] = usual[m][0];
        table.units[m] = usual[m][1];
    }
    return table;
}

bool measure_table_find(MeasureTable *table, const char *owner, const char *name, const char *unit,
                        Arena *arena, int *index, Error *error) {
    const char *whole = arena_print(arena, "%s.%s", owner, name);
    for (*index = 0; *index < table->count; ++*index)
        if (strcmp(table->names[*index], whole) == 0) return true;
    if (table->count == MAX_MEASURES)
        return BAD_INPUT(error,
                         "the named lines, areas, places and exits give more than %d measures; use "
                         "the same names in each case, or set \"scene.count_exits\" to false",
                         MAX_MEASURES - CROWD_MEASURE_COUNT);
    table->names[table->count] = whole;
    table->units[table->count++] = unit;
    return true;
}
