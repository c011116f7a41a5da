# Two hundred people flee a room by one door: which haste gets them out soonest?
# The forces are those of Helbing, Farkas and Vicsek (2000), per 80 kg, with the additions for calm
# walking turned off. Beyond a brisk walk, bodies wedge in the door and faster is slower.
task: crowd
seed: 1

search: {population: 8, generations: 3}
trials: {plain: 1, confirm: 2, audit: 4}

scene: {routing: shortest, step: 0.01}

groups:
  people:
    model: social-force
    desired_speed: 5
    radius: {mean: 0.3, sd: 0.029}
    social_force:
      relaxation_time: 0.5
      strength: 25          # 2000 N
      falloff: 0.08
      stiffness: 1500       # 1.2e5 kg/s^2
      friction: 3000        # 2.4e5 kg/(m s)
      rear_weight: 1
      time_gap: 0
      pressing_speed: 0
      reach: 1.5

tune:
  groups.people.desired_speed: [0.6, 5]

goal:
  evacuation_time: minimise

cases:
  - name: room
    walkable: POLYGON((0 0, 15 0, 15 7, 15.2 7, 15.2 5, 18 5, 18 10, 15.2 10, 15.2 8, 15 8, 15 15, 0 15, 0 0))
    exits: ["POLYGON((16.5 5, 18 5, 18 10, 16.5 10, 16.5 5))"]
    start: [{group: people, count: 200, area: "POLYGON((0 0, 15 0, 15 15, 0 15, 0 0))"}]
