# Pedestrians learn to slow down in a crowd as real ones do.
# The speeds are those of Weidmann's relation, v = 1.34 (1 - exp(-1.913 (1/density - 1/5.4))).
# Each case is a corridor of 8 by 2.5 m whose ends are joined, so that its density stays fixed.
task: crowd
seed: 1

search: {population: 20, generations: 12, refine: 0.4}

scene: {duration: 12, warmup: 6}

groups:
  people:                      # round numbers to start from
    model: social-force
    desired_speed: {mean: 1.34, sd: 0.16}
    radius: 0.18
    social_force:
      {relaxation_time: 0.5, strength: 2, falloff: 0.15, rear_weight: 0.3, stiffness: 30,
       time_gap: 0.5, standing_gap: 0.35, gap_width: 0.15, creep_speed: 0.2, pressing_speed: 0,
       pressing_share: 0.03968, pressing_time: 6.433, sidestep: 5, caution: 0.3, pressing_gap: 1,
       calming: 1, sidestep_distance: 1, sidestep_width: 0.5, oncoming_share: 1,
       caution_limit: 1000, crowding: 0, wall_share: 1}

tune:
  groups.people.desired_speed.mean: [1.1, 1.6]
  groups.people.social_force.time_gap: [0.2, 1.5]
  groups.people.social_force.standing_gap: [0.1, 0.6]
  groups.people.social_force.gap_width: [0.1, 0.5]
  groups.people.social_force.creep_speed: [0, 0.4]
  groups.people.social_force.rear_weight: [0, 1]

cases:
  - name: density-2
    walkable: POLYGON((0 0, 8 0, 8 2.5, 0 2.5, 0 0))
    loop: true
    start: {count: 40}
    figures: {speed: 0.606}
  - name: density-half
    walkable: POLYGON((0 0, 8 0, 8 2.5, 0 2.5, 0 0))
    loop: true
    start: {count: 10}
    figures: {speed: 1.298}
  - name: density-1
    walkable: POLYGON((0 0, 8 0, 8 2.5, 0 2.5, 0 0))
    loop: true
    start: {count: 20}
    figures: {speed: 1.058}
  - name: density-3
    walkable: POLYGON((0 0, 8 0, 8 2.5, 0 2.5, 0 0))
    loop: true
    start: {count: 60}
    figures: {speed: 0.331}
  - name: density-4
    walkable: POLYGON((0 0, 8 0, 8 2.5, 0 2.5, 0 0))
    loop: true
    start: {count: 80}
    figures: {speed: 0.156}
  - name: density-1-and-a-half
    held_out: true
    walkable: POLYGON((0 0, 8 0, 8 2.5, 0 2.5, 0 0))
    loop: true
    start: {count: 30}
    figures: {speed: 0.807}
  - name: density-2-and-a-half
    held_out: true
    walkable: POLYGON((0 0, 8 0, 8 2.5, 0 2.5, 0 0))
    loop: true
    start: {count: 50}
    figures: {speed: 0.452}
