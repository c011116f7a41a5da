# A flock learns to race along a winding path without touching the obstacles on it.
task: flock
seed: 1

scene:
  dimensions: 3
  duration: 25
  step_rate: 30
  paths:
    course:
      radius: 3
      points: [[-60, 0, 0], [-30, 0, 0], [-10, 18, 5], [15, 18, 5], [35, -5, 0], [62, -5, 0]]
  obstacles:
    - {sphere: [-36, 0.5, 0], radius: 3}
    - {sphere: [-18, 10, 3], radius: 3.5}
    - {box: [3, 18, 5], size: [3, 4, 16]}
    - {sphere: [25, 7, 2], radius: 3}
    - {box: [46, -5, 0], size: [2, 14, 3]}

groups:
  birds:
    count: 40
    centre: [-60, 0, 0]
    start: [10, 10, 10]
    heading: [1, 0, 0]
    min_speed: 4
    max_speed: 9
    max_force: 27
    think_rate: 10                   # each decides at its own phase, and moves at every step
    occlusion: true                  # obstacles hide neighbours
    combine: priority                # avoiding an obstacle comes first, then separation
    destination: {centre: [62, -5, 0], radius: 7, leave: true}
    obstacle_avoidance: {weight: 5, look_ahead: 0.3, clearance: 0.2}
    separation: {weight: 12, distance: 3, angle: 135}
    alignment: {weight: 8, distance: 5, angle: 90}
    cohesion: {weight: 8, distance: 6, angle: 120}
    path_following: {weight: 10, look_ahead: 0.5}

tune:
  groups.birds.obstacle_avoidance.weight: [0, 27]
  groups.birds.obstacle_avoidance.look_ahead: [0.1, 2]
  groups.birds.obstacle_avoidance.clearance: [0, 3]
  groups.birds.separation.weight: [0, 27]
  groups.birds.separation.distance: {bounds: [0.5, 8], scale: log}
  groups.birds.alignment.weight: [0, 27]
  groups.birds.cohesion.weight: [0, 27]
  groups.birds.path_following.weight: [0, 27]
  groups.birds.path_following.look_ahead: [0.1, 2]

goal:
  arrivals: {target: 1, tolerance: 0.05}
  arrival_time: {aim: minimise, scale: 1}          # each second costs 1
  obstacle_hits: {target: 0, tolerance: 0.002}
  collisions: {target: 0, tolerance: 0.005}
  path_distance: {at_most: 3, tolerance: 0.5, weight: 3}

search: {population: 30, generations: 20}
