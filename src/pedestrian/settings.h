/* The settings of the task `crowd`. */
#pragma once

#include "pedestrian/models/list.h"
#include "recording/recording.h"
#include "tuning/settings.h"

enum { MAX_PEOPLE = 1000000, MAX_EXITS = 64, MAX_GROUPS = 64, MAX_MODEL_VALUES = 32 };

#define LONGEST_TIME 86400 /* s */

/* Each model's index in the list. */
#define MODEL_INDEX(name, written) MODEL_##name,
enum { PEDESTRIAN_MODELS(MODEL_INDEX) MODEL_COUNT };

/* In the order of the model's rows. */
typedef struct {
    Distribution values[MAX_MODEL_VALUES];
} ModelSettings;

#define MODEL_ROW(index, name_, default_, unit_, min_, max_, help_)                        \
    [index] = {.name = (name_),                                                            \
               .type = SETTING_DISTRIBUTION,                                               \
               .offset = offsetof(ModelSettings, values) + (index) * sizeof(Distribution), \
               .fallback = (default_),                                                     \
               .unit = (unit_),                                                            \
               .min = (min_),                                                              \
               .max = (max_),                                                              \
               .help = (help_)}

typedef struct {
    int model;
    Distribution desired_speed, radius, patience;
    ModelSettings models[MODEL_COUNT];
} PeopleSettings;

typedef struct {
    const char *name, *area;
    double opens, closes;
} ExitSettings;

/* People who stand there at the start, or who come from a source. */
typedef struct {
    const char *group, *area, *exit;
    int count;
    bool backward;     /* a start's */
    double rate, from; /* a source's */
} PartySettings;

typedef struct {
    RecordingOptions options;
    const char *group;
} CaseRecording;

typedef struct {
    double flow, density, speed, evacuation_time;
} Figures;

typedef struct {
    const char *name, *walkable, *line, *area;
    SettingList exits;          /* of ExitSettings */
    SettingList start, sources; /* of PartySettings */
    const CaseRecording *recording;
    const Figures *figures;
    double duration, warmup, tolerance, weight;
    bool loop, held_out;
} CaseSettings;

typedef struct {
    double duration, warmup, step, fps, clearance, cell, stranded_cost;
} FloorSettings;

typedef struct {
    FloorSettings scene;
    SettingList groups; /* of PeopleSettings */
    SettingList cases;  /* of CaseSettings */
    TuningSettings tuning;
} CrowdSettings;

extern const Setting crowd_settings[];

static inline const CaseSettings *crowd_case(const CrowdSettings *settings, int index) {
    return (const CaseSettings *)settings->cases.items + index;
}

static inline const PeopleSettings *crowd_group(const CrowdSettings *settings, int index) {
    return (const PeopleSettings *)settings->groups.items + index;
}

static inline const PartySettings *party_at(SettingList parties, int index) {
    return (const PartySettings *)parties.items + index;
}
