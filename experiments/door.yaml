# Forty agents learn to queue at a door, and get through it quickly without bumping.
task: flock
seed: 1

scene:
  dimensions: 2
  duration: 30
  step_rate: 30
  box: [30, 16]
  obstacles:                         # a wall with a door, 1.6 m wide, in its middle
    - wall: [[0, -8], [0, -0.8]]
    - wall: [[0, 0.8], [0, 8]]

groups:
  people:
    count: 40
    centre: [-8, 0]
    start: [10, 14]
    start_speed: 0
    radius: 0.25
    max_speed: {mean: 2, sd: 0.2}
    max_force: 10
    think_rate: 10
    destination: {centre: [2.5, 0], radius: 1.5, leave: true}
    seek: {target: [1.5, 0], weight: 6}
    obstacle_avoidance: {weight: 4, look_ahead: 0.5, clearance: 0.1}
    separation: {weight: 1, distance: 1, angle: 120}
    queuing: {weight: 1, distance: 1, angle: 30}

tune:
  groups.people.seek.weight: [1, 10]
  groups.people.obstacle_avoidance.weight: [0, 20]
  groups.people.obstacle_avoidance.look_ahead: [0.1, 2]
  groups.people.separation.weight: [0, 20]
  groups.people.separation.distance: [0.5, 2]
  groups.people.separation.angle: [30, 180]
  groups.people.queuing.weight: [0, 20]
  groups.people.queuing.distance: [0.5, 3]
  groups.people.queuing.angle: [5, 90]

goal:
  arrivals: {target: 1, tolerance: 0.05}
  arrival_time: {aim: minimise, scale: 1}          # each second costs 1
  collisions: {target: 0, tolerance: 0.04, weight: 4}
  obstacle_hits: {target: 0, tolerance: 0.04, weight: 2}

search: {population: 30, generations: 20}
trials: {confirm: 12}                # who jams with whom differs much from seed to seed
