/* The three flocking rules (Reynolds 1987). Their forces are worked out in flock/kernel_lanes.h. */
#include "flock/behaviour.h"

const Setting separation_rows[] = {
    WEIGHT_ROW("12"),
    SIGHT_ROW("5"),
    ANGLE_ROW("135"),
    GROUPS_ROW(BehaviourSettings, others, "further groups to keep off"),
    {0},
};
const BehaviourType separation_behaviour = {.priority = 70, .rule = RULE_SEPARATION};

const Setting alignment_rows[] = {WEIGHT_ROW("8"), SIGHT_ROW("7.5"), ANGLE_ROW("45"), {0}};
const BehaviourType alignment_behaviour = {.priority = 80, .rule = RULE_ALIGNMENT};

const Setting cohesion_rows[] = {WEIGHT_ROW("8"), SIGHT_ROW("9"), ANGLE_ROW("99"), {0}};
const BehaviourType cohesion_behaviour = {.priority = 90, .rule = RULE_COHESION};
