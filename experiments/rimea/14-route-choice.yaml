# RiMEA test 14: a short way over another floor, or a long one on the same floor?
# The test asks only which is taken. Here it is the short one, since that is quicker.
task: crowd
seed: 1
goal:
  short.people: {at_least: 16, tolerance: 0.01}
cases:
  - name: choice
    floors:
      upper:
        height: 3
        walkable: MULTIPOLYGON(
          ((0 0, 4 0, 4 30, 0 30, 0 0)),
          ((0 28, 26 28, 26 30, 0 30, 0 28)),
          ((22 0, 26 0, 26 30, 22 30, 22 0)))
      lower: {height: 0, walkable: "POLYGON((9 0, 17 0, 17 4, 9 4, 9 0))"}
    stairs:
      - from: {floor: upper, edge: "LINESTRING(4 1, 4 3)"}
        to: {floor: lower, edge: "LINESTRING(9 1, 9 3)"}
      - from: {floor: lower, edge: "LINESTRING(17 1, 17 3)"}
        to: {floor: upper, edge: "LINESTRING(22 1, 22 3)"}
    exits: [{floor: upper, area: "POLYGON((25.5 0, 26 0, 26 4, 25.5 4, 25.5 0))"}]
    start: {floor: upper, count: 30, area: "POLYGON((0 0, 4 0, 4 6, 0 6, 0 0))"}
    lines:
      short: {floor: lower, line: "LINESTRING(13 0, 13 4)"}
      long: {floor: upper, line: "LINESTRING(13 28, 13 30)"}
