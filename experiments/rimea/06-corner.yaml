# RiMEA test 6: twenty people round a corner, and none passes through a wall.
# The line lies along the inner walls, 1 cm inside them.
task: crowd
seed: 1
goal:
  wall.people: {target: 0, tolerance: 0.01}
  bend.people: {target: 20, tolerance: 0.01}
cases:
  - name: corner
    walkable: POLYGON((0 0, 12 0, 12 12, 10 12, 10 2, 0 2, 0 0))
    exits: ["POLYGON((10 11.5, 12 11.5, 12 12, 10 12, 10 11.5))"]
    start: {count: 20, area: "POLYGON((0 0, 6 0, 6 2, 0 2, 0 0))"}
    lines:
      wall: LINESTRING(0 2.01, 9.99 2.01, 9.99 12)
      bend: LINESTRING(10 2, 12 0)
