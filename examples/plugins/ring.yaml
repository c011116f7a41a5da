# Thirty birds learn to fly as a ring, scored by the plugin ring.c. Build that first.
task: ./ring.so
ring: {radius: 8}

scene: {dimensions: 2, duration: 20, warmup: 10, step_rate: 30}
groups:
  birds:
    count: 30
    start: [15, 15]
    min_speed: 6
    separation: {weight: 12, distance: 5, angle: 135}
    alignment: {weight: 8, distance: 7.5, angle: 45}
    cohesion: {weight: 8, distance: 30, angle: 180}

tune:
  groups.birds.separation.weight: [0, 30]
  groups.birds.separation.distance: [1, 10]
  groups.birds.alignment.weight: [0, 30]
  groups.birds.alignment.distance: [1, 10]
  groups.birds.cohesion.weight: [0, 30]

goal:                                # added to the plugin's own fitness
  collisions: {target: 0, tolerance: 0.05}
