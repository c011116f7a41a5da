# A school of fish learns to dodge two hunters, and to close up again behind them.
# In the live viewer, the mouse is a third.
task: flock
seed: 1

scene: {dimensions: 2, duration: 20, box: [80, 60], step_rate: 30, link_distance: 10}

groups:
  fish:
    count: 60
    start: [16, 16]
    min_speed: 2
    max_speed: {mean: 7, sd: 0.3}    # no two are quite alike
    max_force: 25
    think_rate: 15
    separation: {weight: 12, distance: 2, angle: 135}
    alignment: {weight: 8, distance: 5, angle: 90}
    cohesion: {weight: 8, distance: 9, angle: 120}
    evade: {group: hunters, weight: 5, distance: 4, look_ahead: 0.5}
    containment: {weight: 30, look_ahead: 0.7}
  hunters:                           # faster, but less nimble
    count: 2
    centre: [-32, 0]
    start: [5, 40]
    radius: 0.7
    min_speed: 4
    max_speed: 8
    max_force: 10
    measured: false
    separation: {weight: 6, distance: 8, angle: 180}
    pursue: {group: fish, weight: 20, look_ahead: 0.7}
    containment: {weight: 20, look_ahead: 0.5}

tune:
  groups.fish.evade.weight: [0, 80]
  groups.fish.evade.distance: {bounds: [2, 30], scale: log}
  groups.fish.evade.look_ahead: [0, 2]
  groups.fish.separation.weight: [0, 60]
  groups.fish.separation.distance: {bounds: [0.5, 8], scale: log}
  groups.fish.alignment.weight: [0, 40]
  groups.fish.cohesion.weight: [0, 40]
  groups.fish.cohesion.distance: [2, 40]
  groups.fish.containment.weight: [0, 80]

goal:
  catches: {aim: minimise, scale: 2}               # every two fish cost 1
  subflocks: {target: 1, tolerance: 1, weight: 3}
  collisions: {target: 0, tolerance: 0.05}

search: {population: 30, generations: 20}
