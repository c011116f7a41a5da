#include "cli/run_measures.h"

#include <math.h>
#include <stdlib.h>

#include "base/numbers.h"

enum { MOST_COLUMNS = 6 };

json_t *run_measures_read(const Overview *overview) {
    const json_t *audit = overview->audit.json;
    json_t *audited = json_object_get(audit, "goals") ? json_object_get(audit, "measures") : NULL;
    return json_pack("{s:O, s:O*, s:O*}", "values", audited ? audited : overview->measures, "goals",
                     json_object_get(overview->settings, "goal"), "bounds",
                     json_object_get(audit, "bounds"));
}

static const json_t *member_of(const json_t *runs, size_t run, const char *part, const char *name) {
    return json_object_get(json_object_get(json_array_get(runs, run), part), name);
}

/* Every measure that any run has, as the keys of an object. */
static json_t *all_measures(const json_t *runs) {
    json_t *names = json_object();
    for (size_t i = 0; i < json_array_size(runs); i++)
        json_object_update_missing(names, json_object_get(json_array_get(runs, i), "values"));
    return names;
}

json_t *run_measures_columns(const json_t *runs) {
    json_t *names = all_measures(runs), *wanted = json_array(), *differing = json_array(), *first;
    const char *name;
    json_object_foreach(names, name, first) {
        bool is_goal = false, differs = false;
        for (size_t i = 0; i < json_array_size(runs); i++) {
            is_goal |= member_of(runs, i, "goals", name) != NULL;
            differs |= !json_equal(member_of(runs, i, "values", name), first);
        }
        json_t *list = is_goal ? wanted : differs ? differing : NULL;
        if (list && json_array_size(list) < MOST_COLUMNS)
            json_array_append_new(list, json_string(name));
    }
    const bool has_goals = json_array_size(wanted) > 0;
    json_decref(names);
    json_decref(has_goals ? differing : wanted);
    return has_goals ? wanted : differing;
}

static double median_of(const json_t *runs, const char *name) {
    double *values = NEW(double, json_array_size(runs));
    int count = 0;
    for (size_t i = 0; i < json_array_size(runs); i++)
        if (json_is_number(member_of(runs, i, "values", name)))
            values[count++] = json_number_value(member_of(runs, i, "values", name));
    const double median = count ? numbers_quantile(values, count, 0.5) : NAN;
    free(values);
    return median;
}

void run_measures_print_names(const json_t *columns, const json_t *units, Buffer *row) {
    for (size_t i = 0; i < json_array_size(columns); i++) {
        const char *name = json_string_value(json_array_get(columns, i));
        const char *unit = json_string_value(json_object_get(units, name));
        buffer_print(row, "\t%s", name);
        if (unit && *unit) buffer_print(row, " (%s)", unit);
    }
}

void run_measures_print(const json_t *columns, const json_t *runs, Buffer *row) {
    for (size_t c = 0; c < json_array_size(columns); c++) {
        const char *name = json_string_value(json_array_get(columns, c)), *bound = NULL;
        for (size_t i = 0; i < json_array_size(runs) && !bound; i++)
            bound = json_string_value(member_of(runs, i, "bounds", name));
        const double median = median_of(runs, name);
        if (isnan(median))
            buffer_print(row, "\t-");
        else
            buffer_print(row, "\t%s%s%.4g", bound ? bound : "", bound ? " " : "", median);
    }
}

json_t *run_measures_medians(const json_t *runs) {
    json_t *medians = all_measures(runs), *value;
    const char *name;
    json_object_foreach(medians, name, value)
        json_object_set_new(medians, name, json_number_or_null(median_of(runs, name)));
    return medians;
}
