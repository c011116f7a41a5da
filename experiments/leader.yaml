# Ducklings learn to keep close behind a wandering leader without jostling.
task: flock
seed: 1

scene: {dimensions: 2, duration: 25, warmup: 5, box: [50, 50], step_rate: 30}

groups:
  leader:
    count: 1
    start: [0, 0]
    radius: 0.5
    min_speed: 2
    max_speed: 3
    max_force: 4
    measured: false
    wander: {weight: 3, radius: 1.5}
    containment: {weight: 6, look_ahead: 2, clearance: 4}
  followers:
    count: 25
    start: [16, 16]
    radius: {mean: 0.25, sd: 0.03}
    max_speed: {mean: 5, sd: 0.3}
    max_force: 15
    think_rate: 15
    leader_following: {group: leader, weight: 15, distance: 3, clearance: 1.5}
    separation: {weight: 3, distance: 2, angle: 135, others: [leader]}
    alignment: {weight: 1, distance: 3, angle: 90}

tune:
  groups.followers.leader_following.weight: [0, 30]
  groups.followers.leader_following.distance: [0.5, 8]
  groups.followers.leader_following.clearance: [0, 3]
  groups.followers.separation.weight: [0, 30]
  groups.followers.separation.distance: {bounds: [0.5, 5], scale: log}
  groups.followers.separation.angle: [30, 180]
  groups.followers.alignment.weight: [0, 15]

goal:
  leader_distance: {target: 3, tolerance: 0.3}
  nearest_neighbour: {target: 0.9, tolerance: 0.1}
  polarisation: {target: 1, tolerance: 0.1}
  collisions: {target: 0, tolerance: 0.02, weight: 2}

search: {population: 30, generations: 20}
