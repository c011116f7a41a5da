/* The table of a group's settings: its agents' bodies, and their behaviours. */
#include "flock/settings.h"

const char *const behaviour_names[] = {[BEHAVIOUR_OBSTACLE_AVOIDANCE] = "obstacle_avoidance",
                                       [BEHAVIOUR_CONTAINMENT] = "containment",
                                       [BEHAVIOUR_EVADE] = "evade",
                                       [BEHAVIOUR_FLEE] = "flee",
                                       [BEHAVIOUR_UNALIGNED_AVOIDANCE] = "unaligned_avoidance",
                                       [BEHAVIOUR_QUEUING] = "queuing",
                                       [BEHAVIOUR_SEPARATION] = "separation",
                                       [BEHAVIOUR_ALIGNMENT] = "alignment",
                                       [BEHAVIOUR_COHESION] = "cohesion",
                                       [BEHAVIOUR_WALL_FOLLOWING] = "wall_following",
                                       [BEHAVIOUR_PATH_FOLLOWING] = "path_following",
                                       [BEHAVIOUR_LEADER_FOLLOWING] = "leader_following",
                                       [BEHAVIOUR_PURSUE] = "pursue",
                                       [BEHAVIOUR_ARRIVE] = "arrive",
                                       [BEHAVIOUR_SEEK] = "seek",
                                       [BEHAVIOUR_FLOW_FIELD] = "flow_field",
                                       [BEHAVIOUR_WANDER] = "wander",
                                       [BEHAVIOUR_COUNT] = NULL};

#define WEIGHT(fallback)                                                         \
    DISTRIBUTION_ROW(BehaviourSettings, weight, fallback, "m/s^2", 0, FLOCK_FAR, \
                     "its greatest pull")
#define LENGTH(field, fallback, help) \
    DISTRIBUTION_ROW(BehaviourSettings, field, fallback, "m", 0, FLOCK_FAR, help)
#define SIGHT(fallback) LENGTH(distance, fallback, "how far it sees")
#define ANGLE(fallback)                                                 \
    DISTRIBUTION_ROW(BehaviourSettings, angle, fallback, "deg", 0, 180, \
                     "how far from straight ahead it sees; 180 is all round")
#define LOOK_AHEAD(fallback) \
    DISTRIBUTION_ROW(BehaviourSettings, look_ahead, fallback, "s", 0, 100, "how far it predicts")
#define POINT(Struct, field, help_)                                                             \
    {                                                                                           \
        .name = #field, .type = SETTING_VECTOR, .offset = offsetof(Struct, field), .unit = "m", \
        .min = -FLOCK_FAR, .max = FLOCK_FAR, .required = true, .help = (help_)                  \
    }
#define OTHER_GROUP(help_)                                                                   \
    {                                                                                        \
        .name = "group", .type = SETTING_TEXT, .offset = offsetof(BehaviourSettings, group), \
        .required = true, .help = (help_)                                                    \
    }
#define LIST_OF(Struct, field, item_, Item, help_)                                                \
    {                                                                                             \
        .name = #field, .type = SETTING_LIST, .offset = offsetof(Struct, field), .item = (item_), \
        .size = sizeof(Item), .most = FLOCK_MAX_GROUPS, .help = (help_)                           \
    }

static const Setting group_name = {.type = SETTING_TEXT};
static const Setting behaviour_name = {.type = SETTING_CHOICE, .choices = behaviour_names};

static const Setting separation_rows[] = {
    WEIGHT("12"),
    SIGHT("5"),
    ANGLE("135"),
    LIST_OF(BehaviourSettings, others, &group_name, const char *, "further groups to keep off"),
    {0},
};
static const Setting alignment_rows[] = {WEIGHT("8"), SIGHT("7.5"), ANGLE("45"), {0}};
static const Setting cohesion_rows[] = {WEIGHT("8"), SIGHT("9"), ANGLE("99"), {0}};
static const Setting seek_rows[] = {
    WEIGHT("10"), POINT(BehaviourSettings, target, "the point to head for"), {0}};
static const Setting flee_rows[] = {
    WEIGHT("10"),
    POINT(BehaviourSettings, target, "the point to get away from"),
    LENGTH(distance, "20", "beyond this, the point is ignored"),
    {0},
};
static const Setting arrive_rows[] = {
    WEIGHT("20"),
    POINT(BehaviourSettings, target, "the point to stop at"),
    LENGTH(distance, "10", "where it starts to slow down"),
    {0},
};
static const Setting pursue_rows[] = {
    WEIGHT("20"),
    OTHER_GROUP("the quarry"),
    SIGHT("100"),
    LOOK_AHEAD("1"),
    BOOLEAN_ROW(BehaviourSettings, catches, "true", "a quarry that it touches leaves the scene"),
    {0},
};
static const Setting evade_rows[] = {
    WEIGHT("20"), OTHER_GROUP("the threat"), SIGHT("15"), LOOK_AHEAD("1"), {0}};
static const Setting wander_rows[] = {
    WEIGHT("5"),
    LENGTH(distance, "2", "how far ahead the circle or sphere is"),
    LENGTH(radius, "1", "of the circle or sphere"),
    DISTRIBUTION_ROW(BehaviourSettings, drift, "2", "rad/s^0.5", 0, 100,
                     "how fast the target drifts on it"),
    {0},
};
static const Setting obstacle_avoidance_rows[] = {
    WEIGHT("40"), LOOK_AHEAD("1"), LENGTH(clearance, "0.5", "the gap to leave"), {0}};
static const Setting containment_rows[] = {
    WEIGHT("40"), LOOK_AHEAD("1"), LENGTH(clearance, "0.5", "the gap to leave"), {0}};
static const Setting wall_following_rows[] = {
    WEIGHT("20"), LENGTH(distance, "2", "the gap to keep"), LOOK_AHEAD("0.5"), {0}};
static const Setting path_following_rows[] = {
    WEIGHT("20"),
    TEXT_ROW(BehaviourSettings, path, NULL, "its name under scene.paths, if there are several"),
    LOOK_AHEAD("0.5"),
    {0},
};
static const Setting flow_field_rows[] = {WEIGHT("10"), LOOK_AHEAD("0.2"), {0}};
static const Setting leader_following_rows[] = {
    WEIGHT("15"),
    OTHER_GROUP("the leaders; it follows the nearest"),
    LENGTH(distance, "3", "how far behind to stay"),
    LENGTH(clearance, "1.5", "the gap to leave beside the leader's way"),
    LOOK_AHEAD("2"),
    {0},
};
static const Setting unaligned_avoidance_rows[] = {WEIGHT("20"),
                                                   SIGHT("15"),
                                                   LOOK_AHEAD("1.5"),
                                                   LENGTH(clearance, "0.25", "the gap to leave"),
                                                   {0}};
static const Setting queuing_rows[] = {WEIGHT("20"), SIGHT("2"), ANGLE("30"), {0}};

static const Setting destination_rows[] = {
    POINT(DestinationSettings, centre, "its middle"),
    REAL_ROW(DestinationSettings, radius, "2", "m", 1e-3, FLOCK_FAR,
             "an agent this near has arrived"),
    BOOLEAN_ROW(DestinationSettings, leave, "false", "agents leave the scene on arrival"),
    {0},
};

#define BEHAVIOUR(NAME, name_, help_)                                                          \
    {                                                                                          \
        .name = #name_, .type = SETTING_OPTIONAL,                                              \
        .offset = offsetof(GroupSettings, behaviours[BEHAVIOUR_##NAME]), .rows = name_##_rows, \
        .size = sizeof(BehaviourSettings), .shorthand = "weight", .help = (help_)              \
    }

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
    LIST_OF(GroupSettings, priority, &behaviour_name, BehaviourName,
            "behaviours to serve first, under combine: priority"),
    LIST_OF(GroupSettings, flocks_with, &group_name, const char *,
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
    BEHAVIOUR(SEPARATION, separation, "steer away from near neighbours"),
    BEHAVIOUR(ALIGNMENT, alignment, "steer toward the neighbours' mean velocity"),
    BEHAVIOUR(COHESION, cohesion, "steer toward the neighbours' mean position"),
    BEHAVIOUR(SEEK, seek, "head for a point"),
    BEHAVIOUR(FLEE, flee, "head away from a point"),
    BEHAVIOUR(ARRIVE, arrive, "head for a point, and stop there"),
    BEHAVIOUR(PURSUE, pursue, "head for where the nearest of a group will be"),
    BEHAVIOUR(EVADE, evade, "head away from where the nearest of a group will be"),
    BEHAVIOUR(WANDER, wander, "follow a target that drifts at random just ahead"),
    BEHAVIOUR(OBSTACLE_AVOIDANCE, obstacle_avoidance, "steer round the first obstacle ahead"),
    BEHAVIOUR(CONTAINMENT, containment, "turn before reaching the sides of scene.box"),
    BEHAVIOUR(WALL_FOLLOWING, wall_following, "run along the nearest obstacle or side"),
    BEHAVIOUR(PATH_FOLLOWING, path_following, "keep to a path, in the order of its points"),
    BEHAVIOUR(FLOW_FIELD, flow_field, "go the way that scene.flow points"),
    BEHAVIOUR(LEADER_FOLLOWING, leader_following, "stay behind a leader, and out of its way"),
    BEHAVIOUR(UNALIGNED_AVOIDANCE, unaligned_avoidance, "dodge the next predicted collision"),
    BEHAVIOUR(QUEUING, queuing, "brake for a slower agent just ahead"),
    {0},
};
