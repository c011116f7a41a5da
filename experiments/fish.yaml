# Five model fish are fitted to the tracks of five real sticklebacks.
# The tracks are by Emerson de Andrade, from a video by Jolle W. Jolles (MIT licence), at
# https://github.com/mrsonandrade/fish_school_ground_truth. Save them as fish/sticklebacks.csv beside
# this file or under $BESTIARY_DATA: no header, and in each row the frame, then x and y of each fish.
task: flock
seed: 1

# The tracks are in pixels, so every length here is too. Give the recording a `scale` for metres.
scene: {dimensions: 2, duration: 25, warmup: 5, step_rate: 30, link_distance: 300}

groups:
  fish:
    count: 5
    start: [150, 150]
    radius: 8
    min_speed: 60
    max_speed: 200
    max_force: 1000
    separation: {weight: 200, distance: 40, angle: 150}
    alignment: {weight: 200, distance: 150, angle: 150}
    cohesion: {weight: 200, distance: 1000, angle: 180}
    wander: {weight: 100, distance: 1, radius: 2, drift: 2}

tune:
  groups.fish.max_speed: [150, 350]
  groups.fish.separation.weight: [0, 800]
  groups.fish.separation.distance: [10, 200]
  groups.fish.separation.distance.sd: [0, 100]       # how much the fish differ
  groups.fish.separation.angle: [30, 180]
  groups.fish.alignment.weight: [0, 600]
  groups.fish.alignment.distance: [20, 400]
  groups.fish.alignment.angle: [30, 180]
  groups.fish.cohesion.weight: [0, 600]
  groups.fish.cohesion.weight.sd: [0, 300]
  groups.fish.cohesion.angle: [30, 180]
  groups.fish.wander.weight: [0, 600]

goal:
  # Polarisation, milling and nearest-neighbour distance, each within 10% of the recording's.
  recording: {file: fish/sticklebacks.csv, unit: px, fps: 15, heading_frames: 3}
  speed: {target: 217}                # px/s, as `bestiary measure` gives it

search: {population: 50, generations: 30}
trials: {plain: 2, confirm: 12}      # five fish make a noisy scene, and a cheap one
