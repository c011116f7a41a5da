#include "flock/behaviours.h"

#define RESPONSE_TIME 0.2 /* s in which an agent tries to reach the velocity that it wants */
#define STARTLE_TIME 1.2  /* s at top speed: how near the user's predator may come */

/* One agent, deciding on one behaviour. */
typedef struct {
    Flock *flock;
    const Agent *agent;
    const Behaviour *behaviour;
    const BehaviourSettings *settings;
    double weight;
} Thought;

#define OWN(thought, field) agent_number((thought)->agent, &(thought)->settings->field)

static const Vec3 no_force = {0};

static double think_interval(const Thought *thought) {
    return thought->agent->group->plan->think_period * thought->flock->scene->tick;
}

static Vec3 match_velocity(const Thought *thought, Vec3 wanted) {
    double time = clamp(think_interval(thought), RESPONSE_TIME, INFINITY);
    return limited(vec3_scale(vec3_sub(wanted, thought->agent->velocity), 1 / time),
                   thought->weight);
}

/* At top speed; an agent with no direction to take keeps its heading. */
static Vec3 go_along(const Thought *thought, Vec3 direction) {
    const Agent *agent = thought->agent;
    if (vec3_dot(direction, direction) == 0) direction = agent->heading;
    return match_velocity(thought, vec3_scale(vec3_unit(direction), agent->max_speed));
}

static Vec3 push_along(const Thought *thought, Vec3 direction) {
    return vec3_scale(vec3_unit(direction), thought->weight);
}

static Vec3 offset_to(const Thought *thought, Vec3 point) {
    return vec3_sub(point, thought->agent->position);
}

static Vec3 offset_to_target(const Thought *thought) {
    return offset_to(thought, scene_vector(thought->flock->scene, thought->settings->target));
}

static Vec3 predicted_position(const Thought *thought) {
    const Agent *agent = thought->agent;
    return vec3_add_scaled(agent->position, agent->velocity, OWN(thought, look_ahead));
}

static Vec3 seek(const Thought *thought) {
    return go_along(thought, offset_to_target(thought));
}

static Vec3 flee(const Thought *thought) {
    Vec3 offset = offset_to_target(thought);
    if (vec3_length(offset) >= OWN(thought, distance)) return no_force;
    return go_along(thought, vec3_scale(offset, -1));
}

static Vec3 arrival_velocity(const Agent *agent, Vec3 offset, double slowing_distance) {
    double share = clamp(vec3_length(offset) / slowing_distance, 0, 1);
    return vec3_scale(vec3_unit(offset), agent->max_speed * share);
}

static Vec3 arrive(const Thought *thought) {
    return match_velocity(thought, arrival_velocity(thought->agent, offset_to_target(thought),
                                                    OWN(thought, distance)));
}

static bool find_other(const Thought *thought, double reach, Agent *other) {
    const Group *group = &thought->flock->groups[thought->behaviour->group];
    return flock_nearest(thought->flock, thought->agent, group, reach, other);
}

/* To where the other will be by the time that the two could meet at top speed. */
static Vec3 offset_to_meeting(const Thought *thought, const Agent *other, double speed) {
    Vec3 offset = offset_to(thought, other->position);
    double time = clamp(vec3_length(offset) / speed, 0, OWN(thought, look_ahead));
    return vec3_add_scaled(offset, other->velocity, time);
}

static Vec3 pursue(const Thought *thought) {
    Agent quarry;
    if (!find_other(thought, OWN(thought, distance), &quarry)) return no_force;
    return go_along(thought, offset_to_meeting(thought, &quarry, thought->agent->max_speed));
}

static Vec3 evade(const Thought *thought) {
    Agent threat;
    if (!find_other(thought, OWN(thought, distance), &threat)) return no_force;
    /* With both speeds, the prediction stops short of the agent, which so never flees toward it. */
    Vec3 offset = offset_to_meeting(thought, &threat, threat.max_speed + thought->agent->max_speed);
    return go_along(thought, vec3_scale(offset, -1));
}

static Vec3 wander(const Thought *thought) {
    const Agent *agent = thought->agent;
    Flock *flock = thought->flock;
    Vec3 drift = random_direction(&flock->random, flock->scene->settings->dimensions);
    double stride = OWN(thought, drift) * sqrt(think_interval(thought));
    Vec3 on_circle =
        vec3_unit(vec3_add_scaled(columns_get(agent->group->wander, agent->slot), drift, stride));
    columns_set(agent->group->wander, agent->slot, on_circle);
    Vec3 ahead = vec3_scale(agent->heading, OWN(thought, distance));
    return push_along(thought, vec3_add_scaled(ahead, on_circle, OWN(thought, radius)));
}

static Vec3 avoid_obstacles(const Thought *thought) {
    const Agent *agent = thought->agent;
    Surface hit = obstacles_cast(thought->flock->scene->obstacles, agent->position, agent->heading,
                                 vec3_length(agent->velocity) * OWN(thought, look_ahead),
                                 agent->radius + OWN(thought, clearance));
    if (!hit.obstacle) return no_force;
    Vec3 side = across(hit.normal, agent->heading);
    /* Square on to a face, the nearer edge is on the side away from the centre. */
    if (vec3_length(side) < HEAD_ON)
        side = sideways(vec3_sub(agent->position, hit.obstacle->centre), agent->heading);
    return push_along(thought, side);
}

/* It also leans toward the middle, or two sides could each turn an agent into their corner. */
static Vec3 stay_inside(const Thought *thought) {
    const Scene *scene = thought->flock->scene;
    Vec3 ahead = predicted_position(thought);
    double margin = thought->agent->radius + OWN(thought, clearance);
    double back[3] = {0}, middle[3] = {0};
    for (int axis = 0; axis < scene->settings->dimensions; axis++) {
        double half = vec3_at(scene->half_box, axis), limit = clamp(half - margin, 0, INFINITY);
        back[axis] = clamp(vec3_at(ahead, axis), -limit, limit) - vec3_at(ahead, axis);
        middle[axis] = -vec3_at(thought->agent->position, axis) / half;
    }
    if (vec3_length(vec3_of(back)) == 0) return no_force;
    return push_along(thought, vec3_add(vec3_unit(vec3_of(back)), vec3_of(middle)));
}

static Surface nearest_wall(const Scene *scene, Vec3 point) {
    Surface nearest = obstacles_nearest(scene->obstacles, point);
    for (int axis = 0; scene->bounded && axis < scene->settings->dimensions; axis++) {
        double at = vec3_at(point, axis), inward[3] = {0};
        double distance = vec3_at(scene->half_box, axis) - fabs(at);
        inward[axis] = -copysign(1, at);
        if (distance < nearest.distance) nearest = (Surface){distance, vec3_of(inward), NULL};
    }
    return nearest;
}

/* Looks no further ahead than the nearest wall, or it would look through a thin one. */
static Vec3 follow_wall(const Thought *thought) {
    const Agent *agent = thought->agent;
    const Scene *scene = thought->flock->scene;
    double gap = OWN(thought, distance), lead = agent->max_speed * OWN(thought, look_ahead);
    double room = clamp(nearest_wall(scene, agent->position).distance, 0, INFINITY);
    Vec3 glance = limited(offset_to(thought, predicted_position(thought)), room * (1 - HEAD_ON));
    Surface wall = nearest_wall(scene, vec3_add(agent->position, glance));
    Vec3 onward = vec3_scale(sideways(agent->heading, wall.normal), lead);
    return go_along(thought, vec3_add_scaled(onward, wall.normal, gap - wall.distance));
}

static Vec3 follow_path(const Thought *thought) {
    const Agent *agent = thought->agent;
    const Path *path = thought->behaviour->path;
    Vec3 ahead = predicted_position(thought);
    PathPlace place = path_nearest(path, ahead);
    bool on_path = vec3_length(vec3_sub(ahead, place.point)) <= path->radius;
    if (on_path && vec3_dot(agent->heading, place.tangent) > 0)
        return go_along(thought, agent->heading);
    double lead = agent->max_speed * OWN(thought, look_ahead) + agent->radius;
    return go_along(thought, offset_to(thought, path_ahead(path, place, lead)));
}

static Vec3 follow_flow(const Thought *thought) {
    Vec3 flow = flow_at(&thought->flock->scene->flow, predicted_position(thought));
    return match_velocity(thought, vec3_scale(limited(flow, 1), thought->agent->max_speed));
}

static Vec3 follow_leader(const Thought *thought) {
    const Agent *agent = thought->agent;
    Agent leader;
    if (!find_other(thought, INFINITY, &leader)) return no_force;
    Vec3 from_leader = vec3_sub(agent->position, leader.position);
    double ahead = vec3_dot(from_leader, leader.heading);
    double bodies = agent->radius + leader.radius;
    double way = vec3_length(leader.velocity) * OWN(thought, look_ahead) + bodies;
    if (ahead > 0 && ahead < way &&
        vec3_length(across(from_leader, leader.heading)) < bodies + OWN(thought, clearance))
        return go_along(thought, sideways(from_leader, leader.heading));

    Vec3 place = vec3_add_scaled(leader.position, leader.heading, -OWN(thought, distance));
    const double slowing_time = 4 * RESPONSE_TIME; /* the shortest that does not overshoot */
    Vec3 closing =
        arrival_velocity(agent, offset_to(thought, place), agent->max_speed * slowing_time);
    return match_velocity(thought, limited(vec3_add(leader.velocity, closing), agent->max_speed));
}

/* When two on their present courses first come within `room`; infinite if they do not. */
static double time_to_contact(Vec3 offset, Vec3 closing, double room) {
    double approach = vec3_dot(offset, closing), excess = vec3_dot(offset, offset) - room * room;
    if (excess <= 0) return 0;
    double discriminant = approach * approach - vec3_dot(closing, closing) * excess;
    return approach > 0 && discriminant > 0 ? excess / (approach + sqrt(discriminant)) : INFINITY;
}

static Vec3 avoid_agents(const Thought *thought) {
    const Flock *flock = thought->flock;
    const Agent *agent = thought->agent;
    double soonest = OWN(thought, look_ahead), room = agent->radius + OWN(thought, clearance);
    Vec3 dodge = no_force;
    for (int g = 0; g < flock->scene->group_count; g++) {
        Nearby nearby;
        nearby_start(&nearby, flock, agent, &flock->groups[g], OWN(thought, distance));
        for (Agent other; nearby_next(&nearby, &other);) {
            Vec3 offset = offset_to(thought, other.position), away = vec3_scale(offset, -1);
            Vec3 closing = vec3_sub(agent->velocity, other.velocity);
            double time = time_to_contact(offset, closing, room + other.radius);
            if (time >= soonest) continue;
            soonest = time;
            dodge = time > 0 ? sideways(away, vec3_unit(closing)) : away;
        }
    }
    return push_along(thought, dodge);
}

static Vec3 queue(const Thought *thought) {
    const Flock *flock = thought->flock;
    const Agent *agent = thought->agent;
    double least_cosine = cos(radians(OWN(thought, angle)));
    double speed = vec3_length(agent->velocity);
    for (int g = 0; g < flock->scene->group_count; g++) {
        Nearby nearby;
        nearby_start(&nearby, flock, agent, &flock->groups[g], OWN(thought, distance));
        for (Agent other; nearby_next(&nearby, &other);) {
            Vec3 offset = offset_to(thought, other.position);
            if (vec3_dot(other.velocity, agent->heading) < speed &&
                vec3_dot(offset, agent->heading) > least_cosine * vec3_length(offset))
                return match_velocity(thought, no_force);
        }
    }
    return no_force;
}

Vec3 behaviour_force(Flock *flock, const Agent *agent, const Behaviour *behaviour) {
    static Vec3 (*const behaviours[BEHAVIOUR_COUNT])(const Thought *) = {
        [BEHAVIOUR_OBSTACLE_AVOIDANCE] = avoid_obstacles,
        [BEHAVIOUR_CONTAINMENT] = stay_inside,
        [BEHAVIOUR_EVADE] = evade,
        [BEHAVIOUR_FLEE] = flee,
        [BEHAVIOUR_UNALIGNED_AVOIDANCE] = avoid_agents,
        [BEHAVIOUR_QUEUING] = queue,
        [BEHAVIOUR_WALL_FOLLOWING] = follow_wall,
        [BEHAVIOUR_PATH_FOLLOWING] = follow_path,
        [BEHAVIOUR_LEADER_FOLLOWING] = follow_leader,
        [BEHAVIOUR_PURSUE] = pursue,
        [BEHAVIOUR_ARRIVE] = arrive,
        [BEHAVIOUR_SEEK] = seek,
        [BEHAVIOUR_FLOW_FIELD] = follow_flow,
        [BEHAVIOUR_WANDER] = wander,
    };
    Thought thought = {flock, agent, behaviour, behaviour->settings,
                       agent_number(agent, &behaviour->settings->weight)};
    return thought.weight > 0 ? behaviours[behaviour->name](&thought) : no_force;
}

bool startle_force(const Flock *flock, const Agent *agent, Vec3 *force) {
    Vec3 away = vec3_sub(agent->position, flock->predator);
    if (vec3_length(away) >= STARTLE_TIME * agent->max_speed) return false;
    *force = vec3_scale(vec3_unit(away), quantity_at(agent->group->max_force, agent->slot));
    return true;
}
