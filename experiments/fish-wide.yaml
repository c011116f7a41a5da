# The fit of fish.yaml by CMA-ES, within bounds that assume little about the answer.
# The tracks are by Emerson de Andrade, from a video by Jolle W. Jolles (MIT licence), at
# https://github.com/mrsonandrade/fish_school_ground_truth. Save them as fish/sticklebacks.csv beside
# this file or under $BESTIARY_DATA: no header, and in each row the frame, then x and y of each fish.
task: flock
seed: 1

# The tracks are in pixels, so every length here is too. Give the recording a `scale` for metres.
scene:
  dimensions: 2
  duration: 25
  warmup: 5
  step_rate: 30
  link_distance: 300
  obstacles:                         # a round tank, since the tracks go round in a circle
    - wall: [[320, 0], [277, 160], [160, 277], [0, 320], [-160, 277], [-277, 160], [-320, 0],
             [-277, -160], [-160, -277], [0, -320], [160, -277], [277, -160], [320, 0]]

groups:
  fish:
    count: 5
    centre: [220, 0]                 # as the tracks begin: one school, going along the side
    start: [90, 160]
    heading: [0, -1]
    radius: 8
    min_speed: 60
    max_speed: 200
    max_force: 1000
    think_rate: 15
    separation: {weight: 200, distance: 40, angle: 150}
    alignment: {weight: 200, distance: 150, angle: 150}
    cohesion: {weight: 200, distance: 1000, angle: 180}
    wall_following: {weight: 200, distance: 80}
    wander: {weight: 100, distance: 1, radius: 2, drift: 2}

tune:
  groups.fish.max_speed: [90, 560]
  groups.fish.separation.weight: [0, 1600]
  groups.fish.separation.distance: [5, 400]
  groups.fish.separation.angle: [10, 180]
  groups.fish.alignment.weight: [0, 600]
  groups.fish.alignment.distance: [10, 800]
  groups.fish.alignment.angle: [10, 180]
  groups.fish.cohesion.weight: [0, 600]
  groups.fish.cohesion.angle: [10, 180]
  groups.fish.wall_following.weight: [0, 2000]
  groups.fish.wall_following.distance: [30, 300]
  groups.fish.wander.weight: [0, 600]

goal:
  # Polarisation, milling and nearest-neighbour distance, each within 10% of the recording's.
  recording: {file: fish/sticklebacks.csv, unit: px, fps: 15, heading_frames: 3}
  speed: {target: 217}                # px/s, as `bestiary measure` gives it

search: {method: cma-es, population: 16, evaluations: 1600}
trials: {plain: 6, confirm: 96, audit: 200}   # five fish make a noisy scene, and a cheap one
