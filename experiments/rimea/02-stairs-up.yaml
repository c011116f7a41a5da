# RiMEA test 2: one person walks up a stair, 10 m along its slope, at the stated speed.
# That is 20 s at 0.5 m/s, and about 1 s more for the landings.
task: crowd
seed: 1
groups: {people: {desired_speed: 1, stair_speed: {up: 0.5}}}
goal:
  evacuation_time: {at_least: 20, at_most: 23, tolerance: 0.01}
cases:
  - name: stair
    floors:
      low: {height: 0, walkable: "POLYGON((-2 0, 0 0, 0 2, -2 2, -2 0))"}
      high: {height: 5, walkable: "POLYGON((8.66 0, 10.66 0, 10.66 2, 8.66 2, 8.66 0))"}
    stairs:
      - from: {floor: low, edge: "LINESTRING(0 0, 0 2)"}
        to: {floor: high, edge: "LINESTRING(8.66 0, 8.66 2)"}
    exits: [{floor: high, area: "POLYGON((8.86 0, 10.66 0, 10.66 2, 8.86 2, 8.86 0))"}]
    start: {floor: low, count: 1, area: "POLYGON((-0.4 0.9, -0.2 0.9, -0.2 1.1, -0.4 1.1, -0.4 0.9))"}
