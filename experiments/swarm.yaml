# A hundred birds learn to swarm like midges, together but in no order.
# flock.yaml and mill.yaml have the same scene, and differ only in their goal.
task: flock
seed: 1

scene: {dimensions: 3, duration: 30, warmup: 15}   # open space; measures skip the warm-up

groups:
  birds:
    count: 100
    start: [15, 15, 15]                            # spread over this box, with random headings
    radius: 0.25
    min_speed: 6
    max_speed: 9
    max_force: 27
    # Untuned, these scatter the flock. An angle counts from straight ahead: 180 sees all round.
    separation: {weight: 12, distance: 5, angle: 135}
    alignment: {weight: 8, distance: 7.5, angle: 45}
    cohesion: {weight: 8, distance: 9, angle: 99}

tune:
  groups.birds.separation.weight: [10, 30]
  groups.birds.separation.distance: {bounds: [1, 6], scale: log}
  groups.birds.separation.angle: [120, 180]
  groups.birds.alignment.weight: [0, 30]
  groups.birds.alignment.distance: {bounds: [1, 20], scale: log}
  groups.birds.alignment.angle: [30, 180]
  groups.birds.cohesion.weight: [5, 25]
  groups.birds.cohesion.distance: [8, 40]
  groups.birds.cohesion.angle: [90, 180]

goal:
  polarisation: {target: 0, tolerance: 0.2}        # no common heading
  milling: {target: 0, tolerance: 0.2}             # and no common turn
  subflocks: {target: 1, tolerance: 0.1}           # or a flock could avoid collisions by scattering
  collisions: {target: 0, tolerance: 0.005}
