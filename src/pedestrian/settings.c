#include "pedestrian/settings.h"

#include "pedestrian/field.h"
#include "pedestrian/model.h"

#define AREA_ROW(Struct, field, help_)                                                             \
    {                                                                                              \
        .name = #field, .type = SETTING_TEXT, .offset = offsetof(Struct, field), .required = true, \
        .help = (help_)                                                                            \
    }

#define LIST_ROW(Struct, field, item_, Item, most_, help_)                                         \
    {                                                                                              \
        .name = #field, .type = SETTING_LIST, .offset = offsetof(Struct, field), .item = &(item_), \
        .size = sizeof(Item), .most = (most_), .help = (help_)                                     \
    }

#define NAME_OF(name, written) written,
#define MODEL_OF(name, written) &name##_model,
#define SECTION_OF(name_, written)                              \
    {.name = #name_,                                            \
     .type = SETTING_SECTION,                                   \
     .offset = offsetof(PeopleSettings, models[MODEL_##name_]), \
     .rows = name_##_rows,                                      \
     .help = "the values of the model " written},

static const char *const model_names[] = {PEDESTRIAN_MODELS(NAME_OF) NULL};
const PedestrianModel *const pedestrian_models[MODEL_COUNT] = {PEDESTRIAN_MODELS(MODEL_OF)};

static const Setting people_rows[] = {
    CHOICE_ROW(PeopleSettings, model, "social-force", model_names, "how they walk"),
    DISTRIBUTION_ROW(PeopleSettings, desired_speed, "{mean: 1.4408, sd: 0.16}", "m/s", 0.05, 10,
                     "the speed on an empty floor"),
    DISTRIBUTION_ROW(PeopleSettings, radius, "0.18795", "m", 0.05, 1, "of the body"),
    DISTRIBUTION_ROW(PeopleSettings, patience, "10", "s", 0, LONGEST_TIME,
                     "how long one is held up before looking for a quicker exit"),
    PEDESTRIAN_MODELS(SECTION_OF){0},
};

static const Setting exit_rows[] = {
    TEXT_ROW(ExitSettings, name, NULL, "for `exit` under a start or a source"),
    AREA_ROW(ExitSettings, area, "a WKT polygon, which may be written bare; people leave in it"),
    REAL_ROW(ExitSettings, opens, "0", "s", 0, LONGEST_TIME, "when it opens"),
    REAL_ROW(ExitSettings, closes, NULL, "s", 0, LONGEST_TIME, "when it closes; by default, never"),
    {0},
};

#define PARTY_ROWS                                                                        \
    TEXT_ROW(PartySettings, group, NULL, "their group; needed if there are several"),     \
        {.name = "count",                                                                 \
         .type = SETTING_INTEGER,                                                         \
         .offset = offsetof(PartySettings, count),                                        \
         .min = 1,                                                                        \
         .max = MAX_PEOPLE,                                                               \
         .required = true,                                                                \
         .help = "how many people"},                                                      \
        TEXT_ROW(PartySettings, area, NULL, "a WKT polygon; by default, the whole plan"), \
        TEXT_ROW(PartySettings, exit, NULL,                                               \
                 "the name of the exit that they keep to; by default, each chooses")

static const Setting start_rows[] = {
    PARTY_ROWS,
    BOOLEAN_ROW(PartySettings, backward, "false", "in a loop, walk toward -x"),
    {0},
};

static const Setting source_rows[] = {
    PARTY_ROWS,
    REAL_ROW(PartySettings, rate, "1", "1/s", 1e-3, 1e4, "people a second, while there is room"),
    REAL_ROW(PartySettings, from, "0", "s", 0, LONGEST_TIME, "when the first one comes"),
    {0},
};

static const Setting recording_rows[] = {
    RECORDING_ROWS,
    TEXT_ROW(CaseRecording, group, NULL, "the group of its people; needed if there are several"),
    {0},
};

static const Setting figure_rows[] = {
    REAL_ROW(Figures, flow, NULL, "1/s", 1e-6, 1e6, "across the line"),
    REAL_ROW(Figures, density, NULL, "1/m^2", 1e-6, 100, "in the area"),
    REAL_ROW(Figures, speed, NULL, "m/s", 1e-6, 100, "in the area"),
    REAL_ROW(Figures, evacuation_time, NULL, "s", 1e-6, LONGEST_TIME, "until the last one leaves"),
    {0},
};

static const Setting people_item = {.type = SETTING_SECTION, .rows = people_rows};
static const Setting exit_item = {.type = SETTING_SECTION, .rows = exit_rows, .shorthand = "area"};
static const Setting start_item = {.type = SETTING_SECTION, .rows = start_rows};
static const Setting source_item = {.type = SETTING_SECTION, .rows = source_rows};

static const Setting case_rows[] = {
    TEXT_ROW(CaseSettings, name, NULL, "for tables and --case; by default, case-1 and so on"),
    AREA_ROW(CaseSettings, walkable, "the floor plan: a WKT polygon, which may have holes"),
    LIST_ROW(CaseSettings, exits, exit_item, ExitSettings, MAX_EXITS, "where people leave"),
    BOOLEAN_ROW(CaseSettings, loop, "false",
                "in place of exits: a rectangle whose left and right ends are joined"),
    LIST_ROW(CaseSettings, start, start_item, PartySettings, 1000, "who is there at the start"),
    LIST_ROW(CaseSettings, sources, source_item, PartySettings, 1000, "who comes later"),
    {.name = "recording",
     .type = SETTING_OPTIONAL,
     .offset = offsetof(CaseSettings, recording),
     .rows = recording_rows,
     .size = sizeof(CaseRecording),
     .shorthand = "file",
     .help = "gives the people, and the figures to match"},
    TEXT_ROW(CaseSettings, line, NULL, "a WKT linestring, across which flow is measured"),
    TEXT_ROW(CaseSettings, area, NULL, "a WKT polygon, in which density and speed are measured"),
    {.name = "figures",
     .type = SETTING_OPTIONAL,
     .offset = offsetof(CaseSettings, figures),
     .rows = figure_rows,
     .size = sizeof(Figures),
     .help = "stated figures to match, in place of a recording's"},
    REAL_ROW(CaseSettings, tolerance, "0.15", NULL, 1e-6, 100,
             "the relative error in a figure that still passes the audit"),
    REAL_ROW(CaseSettings, weight, "1", NULL, 0, 1e6, "of its figures in the fitness"),
    REAL_ROW(CaseSettings, duration, NULL, "s", 0.01, LONGEST_TIME, "in place of the scene's"),
    REAL_ROW(CaseSettings, warmup, NULL, "s", 0, LONGEST_TIME, "in place of the scene's"),
    BOOLEAN_ROW(CaseSettings, held_out, "false", "reported, but never selected on"),
    {0},
};

static const Setting case_item = {.type = SETTING_SECTION, .rows = case_rows};

static const Setting scene_rows[] = {
    REAL_ROW(FloorSettings, duration, NULL, "s", 0.01, LONGEST_TIME,
             "the time limit; by default 600, 60 in a loop, or 30 more than twice a recording"),
    REAL_ROW(FloorSettings, warmup, "0", "s", 0, LONGEST_TIME,
             "left out of the measures, except beside a recording"),
    REAL_ROW(FloorSettings, step, NULL, "s", 1e-4, 0.1,
             "the longest time step; by default 0.04, or less where forces are stiff"),
    REAL_ROW(FloorSettings, fps, "25", "1/s", 1, 100, "frames a second, for measures and tracks"),
    REAL_ROW(FloorSettings, clearance, "0.3", "m", 0.01, NAVIGATION_MAX_CLEARANCE,
             "how far routes keep from walls"),
    REAL_ROW(FloorSettings, cell, NULL, "m", 0.01, 0.5,
             "the spacing of the distance fields; by default 0.05 to 0.25, by the plan's size"),
    REAL_ROW(FloorSettings, stranded_cost, "100", NULL, 0, 1e9,
             "what it costs if nobody has left at the time limit; one person costs a tenth"),
    {0},
};

const Setting crowd_settings[] = {
    SECTION_ROW(CrowdSettings, scene, scene_rows, "time and navigation, for every case"),
    {.name = "groups",
     .type = SETTING_MAP,
     .offset = offsetof(CrowdSettings, groups),
     .fallback = "{people: {}}",
     .item = &people_item,
     .size = sizeof(PeopleSettings),
     .least = 1,
     .most = MAX_GROUPS,
     .help = "kinds of people"},
    {.name = "cases",
     .type = SETTING_LIST,
     .offset = offsetof(CrowdSettings, cases),
     .fallback = "[{name: room, walkable: 'POLYGON((0 0, 8 0, 8 3.5, 10 3.5, 10 4.5, 8 4.5, 8 8, "
                 "0 8, 0 0))', exits: 'POLYGON((9.5 3.5, 10 3.5, 10 4.5, 9.5 4.5, 9.5 3.5))', "
                 "start: {count: 50, area: 'POLYGON((0 0, 8 0, 8 8, 0 8, 0 0))'}}]",
     .item = &case_item,
     .size = sizeof(CaseSettings),
     .least = 1,
     .most = 256,
     .help = "floor plans with their people; one set of values is scored on all of them"},
    TUNING_ROWS(CrowdSettings),
    {0},
};
