# RiMEA test 3: one person walks down a stair, 10 m along its slope, at the stated speed.
# That is 20 s at 0.5 m/s, and about 1 s more for the landings.
task: crowd
seed: 1
groups: {people: {desired_speed: 1, stair_speed: {down: 0.5}}}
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
    exits: [{floor: low, area: "POLYGON((-2 0, -0.2 0, -0.2 2, -2 2, -2 0))"}]
    start: {floor: high, count: 1, area: "POLYGON((8.86 0.9, 9.06 0.9, 9.06 1.1, 8.86 1.1, 8.86 0.9))"}
