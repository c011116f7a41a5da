# RiMEA test 15: 500 people round a corner take longer than along a straight corridor as long as
# its inner side, and at most a tenth longer than along one as long as its middle line.
task: crowd
seed: 1
goal:
  remaining: {target: 0, tolerance: 0.01}
cases:
  - name: short
    walkable: POLYGON((0 0, 20 0, 20 68, 0 68, 0 0))
    exits: ["POLYGON((0 67, 20 67, 20 68, 0 68, 0 67))"]
    start: {count: 500, area: "POLYGON((0 0, 20 0, 20 6, 0 6, 0 0))"}
  - name: corner
    walkable: POLYGON((0 0, 20 0, 20 34, 54 34, 54 54, 0 54, 0 0))
    exits: ["POLYGON((53 34, 54 34, 54 54, 53 54, 53 34))"]
    start: {count: 500, area: "POLYGON((0 0, 20 0, 20 6, 0 6, 0 0))"}
  - name: long
    walkable: POLYGON((0 0, 20 0, 20 88, 0 88, 0 0))
    exits: ["POLYGON((0 87, 20 87, 20 88, 0 88, 0 87))"]
    start: {count: 500, area: "POLYGON((0 0, 20 0, 20 6, 0 6, 0 0))"}
