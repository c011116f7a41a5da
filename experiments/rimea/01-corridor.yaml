# RiMEA test 1: one person at 1.33 m/s walks 40 m of corridor in 26 to 34 s.
task: crowd
seed: 1
groups: {people: {desired_speed: 1.33}}
goal:
  evacuation_time: {at_least: 26, at_most: 34, tolerance: 0.01}
cases:
  - name: corridor
    walkable: POLYGON((-1 0, 41 0, 41 2, -1 2, -1 0))
    exits: ["POLYGON((40 0, 41 0, 41 2, 40 2, 40 0))"]
    start: {count: 1, area: "POLYGON((-0.2 0.8, 0.2 0.8, 0.2 1.2, -0.2 1.2, -0.2 0.8))"}
