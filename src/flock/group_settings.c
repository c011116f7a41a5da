/* The table of a group's settings: its agents' bodies, and their behaviours. */
#include "flock/behaviour.h"

#define NAME_OF(name, help) #name,
#define TYPE_OF(name, help) &name##_behaviour,
const char *const behaviour_names[] = {FLOCK_BEHAVIOURS(NAME_OF) NULL};
const BehaviourType *const behaviour_types[] = {FLOCK_BEHAVIOURS(TYPE_OF)};

static const Setting behaviour_name = {.type = SETTING_CHOICE, .choices = behaviour_names};

static const Setting destination_rows[] = {
    POINT_ROW(DestinationSettings, centre, "its middle"),
    REAL_ROW(DestinationSettings, radius, "2", "m", 1e-3, FLOCK_FAR,
             "an agent this near has arrived"),
    BOOLEAN_ROW(DestinationSettings, leave, "false", "agents leave the scene on arrival"),
    {0},
};

#define SECTION_OF(name_, help_)                                       \
    {.name = #name_,                                                   \
     .type = SETTING_OPTIONAL,                                         \
     .offset = offsetof(GroupSettings, behaviours[BEHAVIOUR_##name_]), \
     .rows = name_##_rows,                                             \
     .size = sizeof(BehaviourSettings),                                \
     .shorthand = "weight",                                            \
     .help = (help_)},

static const char *const combination_names[] = {"weight", "priority", NULL};

const Setting flock_group_rows[] = {
    INTEGER_ROW(GroupSettings, count, "100", NULL, 1, FLOCK_MAX_AGENTS, "how many agents"),
    VECTOR_ROW(GroupSettings, start, NULL, "m", 0, FLOCK_FAR,
               "the size of the box that they start in; by default scene.box, or 3 m an agent"),
    VECTOR_ROW(GroupSettings, centre, "[0, 0, 0]", "m", -FLOCK_FAR, FLOCK_FAR,
               "the middle of that box"),
    VECTOR_ROW(GroupSettings, heading, NULL, NULL, -FLOCK_FAR, FLOCK_FAR,
               "the direction that they start in; by default random"),
    DISTRIBUTION_ROW(GroupSettings, start_speed, NULL, "m/s", 0, FLOCK_FAR,
                     "by default halfway between min_speed and max_speed"),
    DISTRIBUTION_ROW(GroupSettings, radius, "0.25", "m", 1e-4, FLOCK_FAR, "of an agent's body"),
    DISTRIBUTION_ROW(GroupSettings, min_speed, "0", "m/s", 0, FLOCK_FAR, "it never goes slower"),
    DISTRIBUTION_ROW(GroupSettings, max_speed, "9", "m/s", 0, FLOCK_FAR, "it never goes faster"),
    DISTRIBUTION_ROW(GroupSettings, max_force, "27", "m/s^2", 0, FLOCK_FAR,
                     "the most that all behaviours together can pull, per unit of mass"),
    REAL_ROW(GroupSettings, think_rate, NULL, "1/s", 0.01, 1e4,
             "how often each agent decides, at its own phase; by default every step"),
    CHOICE_ROW(GroupSettings, combine, "weight", combination_names,
               "sum the behaviours, or let each in turn spend what is left of max_force"),
    {.name = "priority",
     .type = SETTING_LIST,
     .offset = offsetof(GroupSettings, priority),
     .item = &behaviour_name,
     .size = sizeof(int),
     .most = FLOCK_MAX_GROUPS,
     .help = "behaviours to serve first, under combine: priority"},
    GROUPS_ROW(GroupSettings, flocks_with,
               "further groups that count as neighbours in separation, alignment and cohesion"),
    BOOLEAN_ROW(GroupSettings, occlusion, "false", "obstacles hide other agents from it"),
    BOOLEAN_ROW(GroupSettings, measured, "true", "its agents count in the measures"),
    {.name = "destination",
     .type = SETTING_OPTIONAL,
     .offset = offsetof(GroupSettings, destination),
     .rows = destination_rows,
     .size = sizeof(DestinationSettings),
     .shorthand = "centre",
     .help = "where arrivals are counted"},
    FLOCK_BEHAVIOURS(SECTION_OF){0},
};
